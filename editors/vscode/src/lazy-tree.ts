// A view whose rows are fetched as they are opened. It is hidden until it has some.
import * as vscode from "vscode";
import { messageOf, plain } from "./text";

export interface LazyRow extends Pick<vscode.TreeItem, "id" | "description" | "tooltip" | "iconPath" | "command" | "contextValue" | "collapsibleState"> {
  label: string;
  children?: () => LazyRow[] | Promise<LazyRow[]>;
}

export class LazyTree {
  private rows: LazyRow[] = [];
  private shown = 0;
  private readonly changed = new vscode.EventEmitter<undefined>();
  private readonly view: vscode.TreeView<LazyRow>;

  constructor(private readonly id: string) {
    this.view = vscode.window.createTreeView<LazyRow>(id, {
      treeDataProvider: {
        onDidChangeTreeData: this.changed.event,
        getTreeItem: (row) => Object.assign(new vscode.TreeItem(row.label, row.children && vscode.TreeItemCollapsibleState.Collapsed), row),
        getChildren: (row) => (row ? childrenOf(row) : this.rows),
      },
    });
  }

  async show(description: string, rows: LazyRow[]): Promise<void> {
    // Without new IDs, a row would stay folded as its namesake in the last tree was.
    this.shown++;
    this.rows = rows.map((row, at) => ({ ...row, id: `${this.shown}/${at}` }));
    this.view.description = plain(description);
    this.changed.fire(undefined);
    await vscode.commands.executeCommand("setContext", `${this.id}.filled`, true);
  }

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }
}

async function childrenOf(row: LazyRow): Promise<LazyRow[]> {
  try {
    return (await row.children?.()) ?? [];
  } catch (error) {
    return [{ label: plain(messageOf(error)), iconPath: new vscode.ThemeIcon("error") }];
  }
}
