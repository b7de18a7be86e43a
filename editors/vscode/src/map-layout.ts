// Places a map's parts and the arrows between them.
import { Graph, layout } from "@dagrejs/dagre";
import type { RootedMap } from "./map-places";
import type { MapNode } from "./protocol";
import { plain } from "./text";

interface Point {
  x: number;
  y: number;
}

/** A part's rectangle, by its centre. */
export interface Box extends Point {
  part: MapNode;
  label: string;
  width: number;
  height: number;
}

export interface Arrow {
  from: number;
  to: number;
  files: number;
  points: Point[];
}

const gap = 14;
const characterWidth = 7.4;
/** About the width of a column beside the code. */
const columnWidth = 480;

/** A box's area grows with its lines of code, from the least that holds its name. */
export function boxesOf(map: RootedMap): Box[] {
  const { parts } = map.structure;
  const most = Math.max(1, ...parts.map(({ lines }) => lines));
  return parts.map((part) => {
    const label = plain(map.label(part), 36);
    const side = Math.sqrt(part.lines / most);
    return { part, label, x: 0, y: 0, width: Math.max(Array.from(label).length * characterWidth + 20, 80 + 90 * side), height: 36 + 44 * side };
  });
}

/** Arrows run down, or to the right. */
type Direction = "TB" | "LR";

/** Writes into the boxes and the arrows. */
function layOut(boxes: Box[], arrows: Arrow[], rankdir: Direction): { width: number; height: number } {
  const size = { width: 0, height: 0, rankdir, nodesep: gap, edgesep: 8, ranksep: rankdir === "TB" ? 30 : 50 };
  const graph = new Graph().setGraph(size);
  boxes.forEach((box, at) => isJoined(arrows, at) && graph.setNode(String(at), box));
  arrows.forEach((arrow) => graph.setEdge(String(arrow.from), String(arrow.to), arrow));
  layout(graph);
  // The layout aims an arrow at a box's centre, which may take it behind that box's neighbour.
  for (const arrow of arrows) {
    const [from, to, inner] = [boxes[arrow.from], boxes[arrow.to], arrow.points.slice(1, -1)];
    const [first, last] = [inner[0], inner.at(-1)];
    if (from && to && first && last) {
      arrow.points = [facing(from, first, rankdir), ...inner, facing(to, last, rankdir)];
    }
  }
  return size;
}

/** The nearest point on the side of a box that faces the rank of another point. */
function facing({ x, y, width, height }: Box, other: Point, rankdir: Direction): Point {
  const along = (centre: number, length: number, wanted: number): number => Math.max(centre - length / 3, Math.min(centre + length / 3, wanted));
  return rankdir === "TB"
    ? { x: along(x, width, other.x), y: y + (Math.sign(other.y - y) * height) / 2 }
    : { x: x + (Math.sign(other.x - x) * width) / 2, y: along(y, height, other.y) };
}

/** A few long ranks are narrower on their side, and so need less shrinking. */
function layOutNarrowly(boxes: Box[], arrows: Arrow[]): { width: number; height: number } {
  const down = layOut(boxes, arrows, "TB");
  if (down.width <= columnWidth) {
    return down;
  }
  const across = layOut(boxes, arrows, "LR");
  return across.width < down.width ? across : layOut(boxes, arrows, "TB");
}

function isJoined(arrows: Arrow[], at: number): boolean {
  return arrows.some(({ from, to }) => from === at || to === at);
}

/** Parts that no arrow touches would all stand in one long row, so they are wrapped below the rest. */
export function arrange(boxes: Box[]): { arrows: Arrow[]; width: number; height: number } {
  const arrows = boxes.flatMap(({ part }, from) =>
    part.imports.flatMap(({ part: name, files, indirect }) => {
      const to = boxes.findIndex((box) => box.part.name === name);
      return to < 0 || indirect ? [] : [{ from, to, files, points: [] }];
    }),
  );
  let { width, height } = arrows.length > 0 ? layOutNarrowly(boxes, arrows) : { width: 0, height: 0 };
  const rowWidth = Math.max(width, columnWidth);
  let [left, top] = [0, height && height + 2 * gap];
  for (const box of boxes.filter((_, at) => !isJoined(arrows, at))) {
    if (left > 0 && left + box.width > rowWidth) {
      [left, top] = [0, height + gap];
    }
    [box.x, box.y] = [left + box.width / 2, top + box.height / 2];
    [width, height, left] = [Math.max(width, left + box.width), Math.max(height, top + box.height), left + box.width + gap];
  }
  return { arrows, width, height };
}
