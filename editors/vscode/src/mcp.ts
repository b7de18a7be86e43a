// Offers `isolate-ls mcp` to the editor, once for each workspace folder.
import * as vscode from "vscode";
import manifest from "../package.json";
import { findBinary } from "./binary";
import { environment, environmentWithKey } from "./environment";
import { section, userSetting } from "./settings";

interface Definition {
  label: string;
  env: Record<string, string>;
}

/** What VS Code 1.101 added. The extension is built against an older version. */
interface McpApi {
  McpStdioServerDefinition?: new (label: string, command: string, args: string[], env: Definition["env"], version: string) => Definition;
  lm: {
    registerMcpServerDefinitionProvider?: (id: string, provider: {
      onDidChangeMcpServerDefinitions: vscode.Event<void>;
      provideMcpServerDefinitions(): Promise<Definition[]>;
      resolveMcpServerDefinition(server: Definition): Promise<Definition | undefined>;
    }) => vscode.Disposable;
  };
}

export function registerMcpServer({ extensionPath, secrets }: vscode.ExtensionContext): vscode.Disposable {
  const { McpStdioServerDefinition, lm } = vscode as unknown as McpApi;
  if (!McpStdioServerDefinition || !lm.registerMcpServerDefinitionProvider) {
    return vscode.Disposable.from();
  }

  /** A process of its own cannot reach the editor's model, and must not use another in its place. */
  const define = async (env: Definition["env"]): Promise<Definition[]> => {
    // The language server's start reports a missing program.
    const binary = await findBinary(extensionPath).catch(() => undefined);
    if (!binary || !vscode.workspace.isTrusted || userSetting("editor_model")) {
      return [];
    }
    const folders = vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file") ?? [];
    return folders.map(({ uri, name, index }) => {
      const label = folders.length > 1 ? `isolate ${index + 1} (${name})` : "isolate";
      return new McpStdioServerDefinition(label, binary, ["mcp", "--root", uri.fsPath], env, manifest.version);
    });
  };

  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    changed,
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(section) && changed.fire()),
    lm.registerMcpServerDefinitionProvider("isolate", {
      onDidChangeMcpServerDefinitions: changed.event,
      // The editor stores this list, so the key is added only as a server starts.
      provideMcpServerDefinitions: () => define(environment()),
      resolveMcpServerDefinition: async ({ label }) => (await define(await environmentWithKey(secrets))).find((each) => each.label === label),
    }),
  );
}
