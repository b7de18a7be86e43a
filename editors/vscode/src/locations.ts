// Takes the user to places in the code.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";

export function toLocation({ uri, range: { start, end } }: lsp.Location): vscode.Location {
  return new vscode.Location(vscode.Uri.parse(uri), new vscode.Range(start.line, start.character, end.line, end.character));
}

/** Opens a location where the code is. Pages link to it, so it takes nothing but a file's. */
export const openCommand = "isolate.open";

export function opening(location: lsp.Location): vscode.Command {
  return { title: "Open", command: openCommand, arguments: [location] };
}

export async function openBesidePages(location: lsp.Location): Promise<void> {
  if (toLocation(location).uri.scheme === "file") {
    await goTo(location);
  }
}

function showsPage({ activeTab }: vscode.TabGroup): boolean {
  const input = activeTab?.input;
  return input instanceof vscode.TabInputWebview ? input.viewType.includes("isolate.") : input instanceof vscode.TabInputText && input.uri.scheme === "isolate";
}

/** All our pages share one column. */
export function pageColumn(): vscode.ViewColumn {
  return vscode.window.tabGroups.all.find(showsPage)?.viewColumn ?? vscode.ViewColumn.Beside;
}

/** Where code should open, so that it does not cover a page. */
function codeColumn(): vscode.ViewColumn {
  const { activeTabGroup, all } = vscode.window.tabGroups;
  return [activeTabGroup, ...all].find((group) => !showsPage(group))?.viewColumn ?? vscode.ViewColumn.Beside;
}

/** A cursor and not a selection, which the next key would replace. */
export function cursorAt(location: lsp.Location): vscode.Range {
  const { start } = toLocation(location).range;
  return new vscode.Range(start, start);
}

export async function goTo(location: lsp.Location, options: vscode.TextDocumentShowOptions = {}): Promise<vscode.TextEditor> {
  return vscode.window.showTextDocument(toLocation(location).uri, { viewColumn: codeColumn(), ...options, selection: cursorAt(location) });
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
