// Marks each finding's line in the gutter, by its state.
import * as vscode from "vscode";
import { cursorAt, toLocation } from "./locations";
import type { Group, Marker, State } from "./protocol";

const markedStates: State[] = ["hypothesis", "confirmed", "stale"];

export function createGutterMarks(extensionUri: vscode.Uri, onDidChange: vscode.Event<Group[]>): vscode.Disposable {
  let markers: Marker[] = [];
  const marks = markedStates.map((state) => ({
    state,
    type: vscode.window.createTextEditorDecorationType({
      gutterIconPath: vscode.Uri.joinPath(extensionUri, "media", `${state}.svg`),
      gutterIconSize: "75%",
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    }),
  }));
  const draw = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      const here = markers.filter((marker) => toLocation(marker.focus).uri.toString() === editor.document.uri.toString());
      for (const { state, type } of marks) {
        editor.setDecorations(type, here.filter((marker) => marker.state === state).map((marker) => cursorAt(marker.focus)));
      }
    }
  };
  return vscode.Disposable.from(
    ...marks.map(({ type }) => type),
    vscode.window.onDidChangeVisibleTextEditors(draw),
    onDidChange((groups) => {
      markers = groups.flatMap((group) => group.markers);
      draw();
    }),
  );
}
