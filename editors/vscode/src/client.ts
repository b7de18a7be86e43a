// The language client, fitted to this server.
import { homedir } from "node:os";
import * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient, type Middleware, type StaticFeature } from "vscode-languageclient/node";
import { provideWorkspaceSymbols } from "./symbols";

const plugin: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { isolate: { plugin: true, commands: true, peers: true } };
  },
  // The library would register the server's commands, and only while it runs.
  // The extension does, to ask for their input and to explain a missing server.
  preInitialize(capabilities) {
    delete capabilities.executeCommandProvider;
  },
  initialize: () => undefined,
  clear: () => undefined,
  getState: () => ({ kind: "static" }),
};

const lensIcons: Record<string, string> = { "isolate.check": "eye", "isolate.confirm": "check", "isolate.reject": "close", "isolate.forget": "discard" };

/** With an icon each, the lenses read as buttons and not as one sentence. */
const provideCodeLenses: Middleware["provideCodeLenses"] = async (document, token, next) => {
  const lenses = await next(document, token);
  for (const { command } of lenses ?? []) {
    if (command && command.command in lensIcons) {
      command.title = `$(${lensIcons[command.command] ?? ""})\u00a0${command.title}`;
    }
  }
  return lenses;
};

export interface ClientOptions {
  binary: string;
  log: vscode.LogOutputChannel;
  middleware: Middleware;
  /** Called when the server goes away without having been asked to. */
  onLost: () => void;
}

export class Client extends LanguageClient {
  constructor({ binary, log, middleware, onLost }: ClientOptions) {
    // A flag outranks config.toml and the environment, which may name a model.
    const args = vscode.workspace.isTrusted ? ["--stdio"] : ["--stdio", "--depth", "index"];
    super("isolate", "isolate-ls", { command: binary, args, options: { cwd: homedir() } }, {
      documentSelector: [{ scheme: "file" }],
      outputChannel: log,
      middleware: { ...middleware, provideWorkspaceSymbols, provideCodeLenses },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          onLost();
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
    });
    this.registerFeature(plugin);
  }

  /** The library's own notifications name no remedy, so they only go to the log. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
