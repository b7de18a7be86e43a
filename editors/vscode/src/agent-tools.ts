// Lends the server's tools to the editor's own agent. Unlike MCP, they see
// unsaved edits and can run on the editor's model.
import { isAbsolute } from "node:path";
import * as vscode from "vscode";
import manifest from "../package.json";
import { here } from "./locations";
import { toolRequest } from "./protocol";
import type { Server } from "./server";
import { requireTrust } from "./trust";

interface Input {
  path?: unknown;
}

export function registerAgentTools(server: Server): vscode.Disposable {
  const { registerTool } = vscode.lm as Partial<typeof vscode.lm>;
  const tools = manifest.contributes.languageModelTools.map(({ name, displayName }) =>
    registerTool?.<Input>(name, {
      prepareInvocation: () => ({ invocationMessage: displayName }),
      invoke: ({ input }, cancel) => invoke(server, name.replace("isolate_", ""), input, cancel),
    }),
  );
  return vscode.Disposable.from(...tools.filter((tool) => tool !== undefined));
}

async function invoke(server: Server, name: string, input: Input, cancel: vscode.CancellationToken): Promise<vscode.LanguageModelToolResult> {
  requireTrust("an agent's tool");
  const named = typeof input.path === "string" && isAbsolute(input.path) ? vscode.workspace.getWorkspaceFolder(vscode.Uri.file(input.path)) : undefined;
  const client = await server.ready();
  const { text, folder } = await client.sendRequest(toolRequest, { ...here(), folder: named?.uri.toString(), name, arguments: input }, cancel);
  const isOnlyFolder = vscode.workspace.workspaceFolders?.length === 1;
  const where = isOnlyFolder ? "" : `\nThis covers only ${vscode.Uri.parse(folder).fsPath}. For another folder, give its absolute path.`;
  return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text + where)]);
}
