// The References view: a definition's callers, callees, implementations, tests and history, as far as the user opens them.
import * as vscode from "vscode";
import { guessIcon, Row } from "./hypotheses-view";
import { ownArgument } from "./jobs";
import { type LazyRow, LazyTree } from "./lazy-tree";
import { editorInView, here, opening } from "./locations";
import { notify } from "./messages";
import { type WalkParams, walkRequest, type WalkRow, type WalkStep } from "./protocol";
import type { Server } from "./server";
import { plain } from "./text";

const viewId = "isolate.references";

/** A longer branch starts closed, or it would push the later ones out of sight. */
const openRows = 5;

const icons: Record<string, string> = {
  callers: "call-incoming", callees: "call-outgoing", implementations: "type-hierarchy-sub", tests: "beaker", uses: "references", history: "git-commit",
};

/** Where a command is to start from: a row of one of our views, its argument, or the cursor. */
export function startOf(argument: unknown): WalkParams | undefined {
  if (argument instanceof Row && argument.marker) {
    return { uri: argument.marker.focus.uri, target: argument.marker.id };
  }
  const own = ownArgument(argument);
  if (own) {
    return "from" in own ? (own.from as WalkParams) : { ...here(), ...own };
  }
  const cursor = editorInView()?.selection.active;
  return cursor && { ...here(), position: { line: cursor.line, character: cursor.character } };
}

export class WalkView {
  private readonly tree = new LazyTree(viewId);

  constructor(private readonly server: Server) {}

  async start(argument: unknown): Promise<void> {
    let from = startOf(argument);
    if (!from?.position && !from?.target) {
      const target = await vscode.window.showInputBox({ title: "Whose callers?", prompt: "A name, such as Pool.redial." });
      from = target ? { ...from, target } : undefined;
    }
    // A chain of calls, and the other options of a key binding, end in a page.
    if (from && Object.keys(from).some((key) => !["uri", "position", "target"].includes(key))) {
      await this.server.execute("isolate.refs", from);
    } else if (from) {
      await this.show(await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Finding references" }, () => this.step(from)));
    }
  }

  dispose(): void {
    this.tree.dispose();
  }

  private async show({ title, rows }: WalkStep): Promise<void> {
    if (!title) {
      notify("info", rows.map(({ label }) => label).join(" "));
      return;
    }
    await this.tree.show(title, rows.map((row) => this.rowOf(row)));
    await vscode.commands.executeCommand(`${viewId}.focus`);
  }

  private async step(params: WalkParams): Promise<WalkStep> {
    return (await this.server.ready()).sendRequest(walkRequest, params);
  }

  private rowOf({ label, detail, text, branch, guess, location, command, rows, next, from }: WalkRow): LazyRow & Pick<WalkRow, "from"> {
    const below = async (): Promise<LazyRow[]> => (rows ?? (next ? (await this.step(next)).rows : [])).map((row) => this.rowOf(row));
    return {
      label: plain(label),
      description: detail && plain(detail),
      tooltip: [label, detail, text].flatMap((line) => (line ? [plain(line)] : [])).join("\n"),
      iconPath: guess ? guessIcon : branch && new vscode.ThemeIcon(icons[branch] ?? "circle-small"),
      command: location ? opening(location) : command,
      contextValue: from && "definition",
      from,
      children: (rows ?? next) && below,
      ...(rows?.some((row) => row.location) && (branch === "callers" || rows.length <= openRows) && { collapsibleState: vscode.TreeItemCollapsibleState.Expanded }),
    };
  }
}
