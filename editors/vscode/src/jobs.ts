// Turns what a menu, the palette or a code action gives a command into the server's argument.
import * as vscode from "vscode";
import { pickAndFind } from "./find-picker";
import declared from "./jobs.json";
import { activeFile, editorInView, here } from "./locations";
import { command, Problem } from "./messages";
import type { Answer, FindParams, ReviewParams } from "./protocol";
import type { Server } from "./server";
import { requireTrust, requireTrustToDelegate } from "./trust";

/** Code actions and key bindings pass the server's own object. Menus pass one of VS Code's. */
export function ownArgument(argument: unknown): object | undefined {
  return argument instanceof Object && Object.getPrototypeOf(argument) === Object.prototype ? argument : undefined;
}

/** A handler for each of the server's jobs, from its declaration. One of the extension's own replaces it. */
export function declaredCommands(server: Server): Record<string, (argument: unknown) => Promise<void>> {
  return Object.fromEntries(declared.map((job) => [job.command, (argument: unknown) => start(server, job, argument)]));
}

async function start(server: Server, job: (typeof declared)[number], argument: unknown): Promise<void> {
  if (job.asks_model) {
    requireTrust(`“${job.title}”`);
  }
  const cursor = job.at_cursor ? editorInView()?.selection.active : undefined;
  const own = ownArgument(argument);
  const given: Record<string, unknown> = { ...here(), ...(own ?? (cursor && { position: { line: cursor.line, character: cursor.character } })) };
  if (job.argument && !(job.argument in given) && !("position" in given)) {
    given[job.argument] = await vscode.window.showInputBox({ title: job.title, prompt: job.prompt });
    if (!given[job.argument]) {
      return;
    }
  }
  await server.execute(job.command, given);
}

function isFind(argument: unknown): argument is FindParams {
  return argument instanceof Object && ("query" in argument || "position" in argument);
}

export async function find(server: Server, argument: unknown, onAnswer: (answer: Answer) => void): Promise<void> {
  if (isFind(argument)) {
    requireTrustToDelegate(argument);
    await server.execute("isolate.find", argument);
  } else {
    await pickAndFind(server, onAnswer);
  }
}

/** The server knows what the cursor is on, and says so in its code action. */
export async function findAtCursor(server: Server): Promise<void> {
  await server.ready();
  const editor = vscode.window.activeTextEditor;
  const actions = editor && (await vscode.commands.executeCommand<vscode.CodeAction[]>("vscode.executeCodeActionProvider", editor.document.uri, editor.selection, "isolate.find"));
  await vscode.commands.executeCommand("isolate.find", actions?.[0]?.command?.arguments?.[0]);
}

export async function review(server: Server, argument: unknown): Promise<void> {
  await requireReviewer(server);
  const params: ReviewParams = ownArgument(argument) ?? { uri: (argument instanceof vscode.Uri ? argument : requireFile()).toString() };
  await server.execute("isolate.review", params);
}

export async function reviewSelection(server: Server): Promise<void> {
  const selection = vscode.window.activeTextEditor?.selection;
  if (!selection || selection.isEmpty) {
    throw new Error("select the lines to review first.");
  }
  const client = await server.ready();
  await review(server, { uri: requireFile().toString(), range: client.code2ProtocolConverter.asRange(selection) });
}

export async function reviewChanges(server: Server, argument: unknown): Promise<void> {
  await requireReviewer(server);
  // The Source Control view passes its repository.
  const root = argument instanceof Object && "rootUri" in argument && argument.rootUri instanceof vscode.Uri ? argument.rootUri : undefined;
  await server.execute("isolate.reviewChanges", ownArgument(argument) ?? { uri: (root ?? activeFile())?.toString() });
}

/** A folder's error is left for the review itself to report. */
async function requireReviewer(server: Server): Promise<void> {
  requireTrust("a review");
  const { folders } = await server.status();
  if (folders.length > 0 && folders.every(({ model, error }) => !model && !error)) {
    throw new Problem("a review needs a model, and none is named.", { "Choose Model…": command("isolate.chooseModel") });
  }
}

export function requireFile(): vscode.Uri {
  const uri = activeFile();
  if (!uri) {
    throw new Error("open a saved file, or pick a file or folder in the Explorer.");
  }
  return uri;
}
