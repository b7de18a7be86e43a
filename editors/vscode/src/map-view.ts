// Shows a map twice: as a diagram, and as a tree for the keyboard.
import * as vscode from "vscode";
import { type LazyRow, LazyTree } from "./lazy-tree";
import { opening } from "./locations";
import { drawMap } from "./map-picture";
import { RootedMap } from "./map-places";
import { Panel } from "./panel";
import { type MapNode, mapRequest } from "./protocol";
import type { Server } from "./server";
import { plain } from "./text";

/** A tree has room for many more parts than a diagram. */
const treeBudget = 20_000;

export class MapView {
  private readonly panel: Panel;
  private readonly tree = new LazyTree("isolate.parts");

  constructor(private readonly server: Server, extension: vscode.Uri) {
    this.panel = new Panel("isolate.map", extension);
  }

  async show(map: RootedMap): Promise<void> {
    this.panel.show(drawMap(map));
    await this.tree.show(map.structure.whole.name.replace(/^\.\/$/, ""), this.rowsOf(map));
  }

  dispose(): void {
    this.panel.dispose();
    this.tree.dispose();
  }

  private rowsOf(map: RootedMap): LazyRow[] {
    const { parts, left_out: leftOut } = map.structure;
    const smaller = leftOut.map((name): MapNode => ({ name, title: parts[0]?.title && name, lines: 0, size: "", about: "", imports: [], items: [] }));
    return [...parts, ...smaller].map((part) => this.rowOf(map, part));
  }

  private rowOf(map: RootedMap, part: MapNode): LazyRow {
    const place = map.placeOf(part);
    const imports = map.importsOf(part);
    const members = part.items.map(({ name, path, line }) => ({ label: plain(name), description: `line ${line}`, command: opening(map.location(path, line)) }));
    const isPath = part.title === undefined;
    return {
      label: plain(map.label(part)),
      description: plain([part.size, imports].filter(Boolean).join(" · ")),
      tooltip: [part.name, part.about, imports].filter(Boolean).map((line) => plain(line)).join("\n"),
      iconPath: new vscode.ThemeIcon(isPath ? (place ? "symbol-file" : "symbol-folder") : "symbol-misc"),
      command: place && opening(place),
      children: isPath ? () => this.inside(map, part) : members.length > 0 ? () => members : undefined,
    };
  }

  private async inside(map: RootedMap, part: MapNode): Promise<LazyRow[]> {
    const { result, page } = await (await this.server.ready()).sendRequest(mapRequest, { ...map.drill(part.name), budget: treeBudget, depth: "index", preview: true });
    return result.map && page ? this.rowsOf(new RootedMap(result.map, page.root)) : [];
  }
}
