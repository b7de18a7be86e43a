// Draws a map: a diagram of its parts and their imports, and then what is in each.
import { openCommand } from "./locations";
import { arrange, type Arrow, type Box, boxesOf } from "./map-layout";
import type { RootedMap } from "./map-places";
import { html, joined, type Markup } from "./markup";
import { commandLink, type Drawing } from "./panel";
import type { MapItem, MapNode } from "./protocol";
import { counted, plain } from "./text";

const smallerPartsNamed = 100;
/** A diagram that would have to shrink further scrolls instead, so that its names can be read. */
const leastScale = 0.75;

export function drawMap(map: RootedMap): Drawing {
  const { whole, parts, left_out: leftOut, notes } = map.structure;
  const isFolder = parts.length > 0 && parts.every((part) => part.title === undefined);
  const smaller = leftOut.slice(0, smallerPartsNamed).map((name) => partLink(map, { name, title: isFolder ? undefined : `line ${name.slice(name.lastIndexOf(":") + 1)}` }));
  const picture = isFolder ? diagram(map) : undefined;
  const body = html`<h1>${breadcrumbs(map)}</h1>
<p class="quiet">${[whole.size, whole.about].filter(Boolean).join(". ")}</p>
${picture?.body ?? false}
${whole.items.length > 0 && html`<p>Entry points: ${items(map, whole.items)}</p>`}
<dl>${parts.map((part) => entry(map, part))}</dl>
${leftOut.length > 0 && html`<p>${counted(leftOut.length, "more part")}: ${joined(smaller, ", ")}${leftOut.length > smaller.length && "…"}</p>`}
${notes.map((note) => html`<p class="quiet">${note}</p>`)}`;
  return { title: `Map of ${whole.name === "./" ? "the workspace" : plain(whole.name, 40)}`, body, style: picture?.style };
}

function addressOf(map: RootedMap, part: Pick<MapNode, "name" | "title">): string {
  const place = map.placeOf(part);
  return place ? commandLink(openCommand, place) : commandLink("isolate.map", map.drill(part.name));
}

function partLink(map: RootedMap, part: Pick<MapNode, "name" | "title">): Markup {
  return html`<a href="${addressOf(map, part)}">${map.label(part)}</a>`;
}

function breadcrumbs(map: RootedMap): Markup {
  const steps = map.structure.whole.name.split("/").filter((step) => step && step !== ".");
  const crumbs = ["workspace", ...steps].map((step, at) =>
    at === steps.length ? step : html`<a href="${commandLink("isolate.map", map.drill(steps.slice(0, at).join("/") || "."))}">${step}</a>`,
  );
  return joined(crumbs, " / ");
}

function items(map: RootedMap, all: MapItem[]): Markup {
  return joined(all.map(({ name, path, line }) => html`<a href="${commandLink(openCommand, map.location(path, line))}" title="${path}:${line}">${name}</a>`), ", ");
}

function entry(map: RootedMap, part: MapNode): Markup {
  return html`<dt>${partLink(map, part)} <span class="quiet">${part.size}</span></dt>
${part.about !== "" && html`<dd>${part.about}</dd>`}${part.items.length > 0 && html`<dd>${items(map, part.items)}</dd>`}`;
}

function diagram(map: RootedMap): Omit<Drawing, "title"> {
  const boxes = boxesOf(map);
  const { arrows, width, height } = arrange(boxes);
  const legend = [
    "A larger box has more code.",
    arrows.length > 0 && "An arrow points at what a part imports.",
    boxes.some(({ part }) => part.imports.some(({ indirect }) => indirect)) && "Where other arrows lead there too, it is left out: rest the mouse on a part to read all its imports.",
    "Click a folder to look inside, or a file to open it.",
  ];
  const body = html`<figure><svg class="map" width="${width + 4}" viewBox="-2 -2 ${width + 4} ${height + 4}" role="group" aria-label="The parts and their imports">
<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
${arrows.map(drawArrow)}${boxes.map((box, at) => drawBox(map, box, at))}</svg></figure>
<p class="quiet">${legend.filter(Boolean).join(" ")}</p>`;
  // With no script, it takes a rule for each part to pick out its arrows.
  const rules = boxes.map((_, at) => `svg:has(.part-${at}:is(:hover, :focus)) .of-${at} { opacity: 1; stroke: var(--vscode-focusBorder); }`);
  return { body, style: [`.map { min-width: ${width * leastScale}px; }`, ...rules].join("\n") };
}

/** A curve that bends towards each of the layout's inner points. */
function drawArrow({ from, to, files, points }: Arrow): Markup {
  const path = points.map(({ x, y }, at) => {
    const next = points[at + 1];
    return at === 0 || !next ? `${at === 0 ? "M" : "L"}${x} ${y}` : `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return html`<path class="import of-${from} of-${to}" d="${path}" stroke-width="${Math.min(3, 1 + Math.log10(files))}" marker-end="url(#head)"/>`;
}

function drawBox(map: RootedMap, { part, label, x, y, width, height }: Box, at: number): Markup {
  const imports = map.importsOf(part);
  const tooltip = [`${part.name} (${part.size})`, part.about, imports].filter(Boolean).join("\n");
  return html`<a class="part part-${at} ${map.placeOf(part) ? "file" : "folder"}" href="${addressOf(map, part)}"><title>${tooltip}</title>
<rect x="${x - width / 2}" y="${y - height / 2}" width="${width}" height="${height}" rx="5"/>
<text x="${x}" y="${y - 2}">${label}</text><text class="size" x="${x}" y="${y + 12}">${counted(part.lines, "line")}</text></a>`;
}
