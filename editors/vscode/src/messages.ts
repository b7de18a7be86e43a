// Notifications, each with the buttons that deal with it.
import * as vscode from "vscode";
import { LSPErrorCodes, MessageType, ResponseError, type ShowMessageParams } from "vscode-languageclient";
import { messageOf, plain } from "./text";

/** Button titles, and what each does. */
export type Actions = Record<string, () => unknown>;

const show = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

/** A failure that the user can do something about. */
export class Problem extends Error {
  constructor(message: string, readonly remedies: Actions) {
    super(message);
  }
}

export function command(name: string, ...args: unknown[]): () => unknown {
  return () => vscode.commands.executeCommand(name, ...args);
}

/** A remedy that names a variable or a command gets a button for it. */
export function shortcutsFor(text: string): vscode.Command[] {
  return [
    ...(/ISOLATE_MODEL|Isolate: Choose Model/.test(text) ? [{ title: "Choose Model…", command: "isolate.chooseModel" }] : []),
    ...(/\b[A-Z]+_API_KEY\b/.test(text) ? [{ title: "Set API Key…", command: "isolate.setKey" }] : []),
  ];
}

/** Returns at once: a notification may stay on screen for ever. */
export function notify(level: keyof typeof show, text: string, offered: Actions = {}): void {
  const actions = { ...offered, ...Object.fromEntries(shortcutsFor(text).map((shortcut) => [shortcut.title, command(shortcut.command)])) };
  void reporting(async () => {
    const chosen = await show[level](`isolate: ${plain(text, 700)}`, ...Object.keys(actions));
    await (chosen && actions[chosen]?.());
  });
}

let lastRelayed: string | undefined;

/** Shows a message of the server's. */
export function relay({ type, message }: ShowMessageParams): void {
  const level = type === MessageType.Error ? "error" : type === MessageType.Warning ? "warning" : "info";
  lastRelayed = message.replace(/^isolate: /, "");
  notify(level, lastRelayed);
}

/** Whether the server's last message has already given this reason. */
export function wasRelayed(reason: string): boolean {
  return lastRelayed !== undefined && plain(reason, Infinity).includes(lastRelayed);
}

export function isCancellation(error: unknown): boolean {
  return error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled;
}

/** Runs work that has no caller to fail to, and tells the user if it fails. */
export async function reporting(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isCancellation(error)) {
      notify("error", messageOf(error), error instanceof Problem ? error.remedies : {});
    }
  }
}
