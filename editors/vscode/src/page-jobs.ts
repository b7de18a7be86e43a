// Gathers the input of the jobs that end in a page, and of saving a note.
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import * as vscode from "vscode";
import { ownArgument } from "./jobs";
import { editorInView, folderInView, here } from "./locations";
import { notify } from "./messages";
import { agentsRequest } from "./protocol";
import type { Server } from "./server";
import { plain } from "./text";
import { requireTrust } from "./trust";

/** What the user last typed. It lives only in memory, where no workspace can put one. */
let lastCommand = "";

export async function askAgent(server: Server): Promise<void> {
  requireTrust("an agent");
  const { agents, problems } = await (await server.ready()).sendRequest(agentsRequest, here());
  if (problems.length > 0) {
    notify("warning", problems.join("; "));
  }
  const rows = agents.map(({ name, description, source }) => ({ name, label: plain(name), description: plain(source), detail: plain(description) }));
  const chosen = await vscode.window.showQuickPick(rows, { title: "Ask an agent", matchOnDetail: true });
  await (chosen && vscode.commands.executeCommand("isolate.ask", { agent: chosen.name }));
}

export async function map(server: Server, argument: unknown): Promise<void> {
  const file = editorInView()?.document.uri;
  const chosen = argument instanceof vscode.Uri ? { path: argument.fsPath } : { ...here(), path: file && dirname(file.fsPath) };
  await server.execute("isolate.map", { ...(ownArgument(argument) ?? chosen), ...(!vscode.workspace.isTrusted && { depth: "index" }) });
}

/** It takes no argument, which a link or a workspace's task could supply. */
export async function run(server: Server): Promise<void> {
  requireTrust("running a command");
  const line = await vscode.window.showInputBox({ title: "Run a command", prompt: "It runs in the workspace folder, with no shell.", value: lastCommand });
  if (line) {
    lastCommand = line;
    await server.execute("isolate.run", { ...here(), line });
  }
}

export async function fleet(server: Server): Promise<void> {
  requireTrust("asking each line");
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    throw new Error("open a file with one question on each line first.");
  }
  const { document, selection } = editor;
  // The blank lines make each brief's number that of its line in the file.
  const lines = selection.isEmpty ? document.getText() : "\n".repeat(selection.start.line) + document.getText(selection);
  await server.execute("isolate.fleet", { ...here(), lines });
}

export async function save(server: Server): Promise<void> {
  const file = editorInView()?.document.uri;
  const base = folderInView()?.uri.fsPath ?? (file && dirname(file.fsPath));
  if (!base) {
    throw new Error("open a folder to save the note in.");
  }
  const typed = await vscode.window.showInputBox({ title: "Save the last result as a note", prompt: `A path from ${plain(base)}`, value: "note.md" });
  if (!typed) {
    return;
  }
  const path = resolve(base, typed);
  const overwrite = existsSync(path);
  if (!overwrite || (await vscode.window.showWarningMessage(`${plain(typed)} exists.`, { modal: true }, "Overwrite"))) {
    await server.execute("isolate.save", { path, overwrite });
  }
}
