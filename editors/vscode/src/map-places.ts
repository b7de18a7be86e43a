// Where the names in a map lead.
import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import type { MapNode, Structure } from "./protocol";

/** A map, with the folder that its paths lead from. */
export class RootedMap {
  private readonly root: vscode.Uri;

  constructor(readonly structure: Structure, root: string) {
    this.root = vscode.Uri.parse(root);
  }

  /** The argument of isolate.map for a part's name. */
  drill(name: string): { uri: string; path: string } {
    return { uri: this.root.toString(), path: name };
  }

  location(path: string, line = 1): Location {
    const start = { line: line - 1, character: 0 };
    return { uri: vscode.Uri.joinPath(this.root, path).toString(), range: { start, end: start } };
  }

  /** Where a part is, unless it is a folder. */
  placeOf({ name, title }: Pick<MapNode, "name" | "title">): Location | undefined {
    const colon = name.lastIndexOf(":");
    if (title !== undefined) {
      return this.location(name.slice(0, colon), Number(name.slice(colon + 1)));
    }
    return /\/\*?$/.test(name) ? undefined : this.location(name);
  }

  /** Empty if it has none. */
  importsOf({ imports }: MapNode): string {
    return imports.length > 0 ? `imports ${imports.map(({ part }) => this.label({ name: part })).join(", ")}` : "";
  }

  /** A part's name, less what all the parts' names start with. */
  label({ name, title }: Pick<MapNode, "name" | "title">): string {
    const { whole } = this.structure;
    const rest = name.startsWith(whole.name) ? name.slice(whole.name.length) : name;
    return title ?? rest.replace(/^\*$/, "files here").replace(/\/\*$/, "/ (files)");
  }
}
