// Notifications, each with the buttons that deal with it.
import * as vscode from "vscode";
import { type Command, LSPErrorCodes, MessageType, ResponseError } from "vscode-languageclient";
import type { Notice } from "./protocol";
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

export function actionsOf(commands: Command[] = []): Actions {
  return Object.fromEntries(commands.map((each) => [each.title, command(each.command, ...((each.arguments ?? []) as unknown[]))]));
}

/** The commands that the server offers with a request's failure. */
export function commandsOf(error: unknown): Command[] {
  return error instanceof ResponseError ? ((error as ResponseError<{ commands?: Command[] } | undefined>).data?.commands ?? []) : [];
}

/** Returns at once: a notification may stay on screen for ever. */
export function notify(level: keyof typeof show, text: string, actions: Actions = {}): void {
  void reporting(async () => {
    const chosen = await show[level](`isolate: ${plain(text, 700)}`, ...Object.keys(actions));
    await (chosen && actions[chosen]?.());
  });
}

/** Shows a message of the server's. */
export function relay({ type, message, commands }: Notice, more: Actions = {}): void {
  const level = type === MessageType.Error ? "error" : type === MessageType.Warning ? "warning" : "info";
  notify(level, message.replace(/^isolate: /, ""), { ...actionsOf(commands), ...more });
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
      notify("error", messageOf(error), error instanceof Problem ? error.remedies : actionsOf(commandsOf(error)));
    }
  }
}
