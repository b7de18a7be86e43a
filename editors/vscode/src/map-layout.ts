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
const leastRowWidth = 480;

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

/** Parts that no arrow touches would all stand in one long row, so they are wrapped below the rest. */
export function arrange(boxes: Box[]): { arrows: Arrow[]; width: number; height: number } {
  const arrows = boxes.flatMap(({ part }, from) =>
    part.imports.flatMap(({ part: name, files, indirect }) => {
      const to = boxes.findIndex((box) => box.part.name === name);
      return to < 0 || indirect ? [] : [{ from, to, files, points: [] }];
    }),
  );
  const isJoined = (at: number): boolean => arrows.some(({ from, to }) => from === at || to === at);
  const size = { width: 0, height: 0, nodesep: gap, edgesep: 8, ranksep: 30 };
  if (arrows.length > 0) {
    const graph = new Graph().setGraph(size);
    boxes.forEach((box, at) => isJoined(at) && graph.setNode(String(at), box));
    arrows.forEach((arrow) => graph.setEdge(String(arrow.from), String(arrow.to), arrow));
    layout(graph); // writes into the boxes, the arrows and the size
  }
  let { width, height } = size;
  const rowWidth = Math.max(width, leastRowWidth);
  let [left, top] = [0, height && height + 2 * gap];
  for (const box of boxes.filter((_, at) => !isJoined(at))) {
    if (left > 0 && left + box.width > rowWidth) {
      [left, top] = [0, height + gap];
    }
    [box.x, box.y] = [left + box.width / 2, top + box.height / 2];
    [width, height, left] = [Math.max(width, left + box.width), Math.max(height, top + box.height), left + box.width + gap];
  }
  return { arrows, width, height };
}
