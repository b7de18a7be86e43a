// Takes the user to places in the code.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";

export function toLocation({ uri, range: { start, end } }: lsp.Location): vscode.Location {
  return new vscode.Location(vscode.Uri.parse(uri), new vscode.Range(start.line, start.character, end.line, end.character));
}

/** What a link in a report opens. */
export function linkTo({ uri, range }: lsp.Location): vscode.Uri {
  return vscode.Uri.parse(uri).with({ fragment: `L${range.start.line + 1}` });
}

/** A cursor and not a selection, which the next key would replace. */
export function cursorAt(location: lsp.Location): vscode.Range {
  const { start } = toLocation(location).range;
  return new vscode.Range(start, start);
}

export async function goTo(location: lsp.Location, options: vscode.TextDocumentShowOptions = {}): Promise<vscode.TextEditor> {
  return vscode.window.showTextDocument(toLocation(location).uri, { ...options, selection: cursorAt(location) });
}

/** The peek view sorts by file and selects the nearest, so it is opened from the best. */
export async function showLocations(locations: lsp.Location[]): Promise<void> {
  const [best] = locations;
  if (!best) {
    return;
  }
  const { document, selection } = await goTo(best);
  if (locations.length > 1) {
    await vscode.commands.executeCommand("editor.action.peekLocations", document.uri, selection.active, locations.map(toLocation), "peek");
  }
}

export function activeFile(): vscode.Uri | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri;
  return uri?.scheme === "file" ? uri : undefined;
}

/** The editor of the file in view, though a page or the chat may have the focus. */
export function editorInView(): vscode.TextEditor | undefined {
  return [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find((editor) => editor?.document.uri.scheme === "file");
}

export function here(): { uri?: string } {
  const file = editorInView()?.document.uri;
  return file ? { uri: file.toString() } : {};
}

export function folderInView(): vscode.WorkspaceFolder | undefined {
  const file = editorInView()?.document.uri;
  return (file && vscode.workspace.getWorkspaceFolder(file)) ?? vscode.workspace.workspaceFolders?.[0];
}
