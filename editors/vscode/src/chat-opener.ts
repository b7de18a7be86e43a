// Opens the chat: in the editor's view if that can work, else in a terminal.
import * as vscode from "vscode";
import { environmentWithKey } from "./environment";
import { folderInView } from "./locations";
import { command, Problem } from "./messages";
import type { Server } from "./server";
import { userSetting } from "./settings";
import { requireTrust } from "./trust";

const openView = "workbench.action.chat.open";

/** VS Code calls no participant until the editor has a model of its own. */
export async function hasChatView(): Promise<boolean> {
  const isDisabled = vscode.workspace.getConfiguration("chat").get("disableAIFeatures") === true;
  return !isDisabled && (await vscode.commands.getCommands()).includes(openView) && (await vscode.lm.selectChatModels()).length > 0;
}

export async function openChatView(): Promise<void> {
  await vscode.commands.executeCommand(openView, { query: "@isolate ", isPartialQuery: true });
}

export async function openChat(server: Server, secrets: vscode.SecretStorage): Promise<void> {
  requireTrust("the chat");
  await ((await hasChatView()) ? openChatView() : chatInTerminal(server, secrets));
}

export async function chatInTerminal(server: Server, secrets: vscode.SecretStorage): Promise<void> {
  requireTrust("the chat");
  // A terminal closes with its program, so the usual reasons not to start are given here.
  const { folders } = await server.status();
  const root = folderInView()?.uri.fsPath ?? folders[0]?.root;
  const { model, error } = folders.find((folder) => folder.root === root) ?? folders[0] ?? {};
  const remedy = { "Choose Model…": command("isolate.chooseModel") };
  if (!root || error) {
    throw new Error(error ?? "open a folder to chat about.");
  } else if (userSetting("editor_model")) {
    throw new Problem("a terminal cannot reach the editor's own model. Choose another, or use @isolate in the chat view.", remedy);
  } else if (!model) {
    throw new Problem("the chat needs a model, and none is named.", remedy);
  }
  vscode.window.createTerminal({
    name: "isolate chat",
    iconPath: new vscode.ThemeIcon("telescope"),
    // With no shell there is nothing to quote, and no shell's history or later command gets the key.
    shellPath: server.binary,
    shellArgs: ["chat", "--root", root],
    cwd: root,
    env: await environmentWithKey(secrets),
    // The editor would store a lasting terminal's environment on the disk.
    isTransient: true,
  }).show();
}
