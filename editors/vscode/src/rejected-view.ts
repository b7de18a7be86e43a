// The Rejected view: what no longer appears in answers, and the way to bring it back.
import * as vscode from "vscode";
import { groupRow, type Row } from "./hypotheses-view";
import { rejectedRequest } from "./protocol";
import type { Server } from "./server";

export const rejectedViewId = "isolate.rejected";

export function createRejectedView(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<undefined>();
  const list = async (): Promise<Row[]> => {
    const isAskable = server.running && vscode.workspace.workspaceFolders !== undefined;
    return isAskable ? (await (await server.ready()).sendRequest(rejectedRequest)).groups.map((group) => groupRow(group, "rejected")) : [];
  };
  const view = vscode.window.createTreeView<Row>(rejectedViewId, {
    treeDataProvider: { onDidChangeTreeData: changed.event, getTreeItem: (row) => row, getChildren: (row) => row?.children ?? list() },
  });
  // A hidden view is not asked for its rows until it shows.
  const refresh = (): void => changed.fire(undefined);
  return vscode.Disposable.from(
    view,
    changed,
    view.onDidChangeVisibility(refresh),
    server.onDidChangeHypotheses(refresh),
    server.onDidChangeHealth(refresh),
    vscode.window.onDidChangeWindowState(({ focused }) => focused && refresh()),
  );
}
