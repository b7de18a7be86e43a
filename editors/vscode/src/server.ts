// Starts the server, keeps its settings current, and passes on what it says.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient";
import { findBinary, openPathSetting } from "./binary";
import { type ChatEvent, chatEvent } from "./chat-protocol";
import { Client } from "./client";
import { complete, describeEditorModel } from "./editor-model";
import { storedKey } from "./keys";
import { command, notify, Problem, relay, reporting } from "./messages";
import { askPeers } from "./peers";
import { completeRequest, completeText, didChangeHypotheses, didFinish, type Finished, type Group, peerRequest, type Status, statusRequest } from "./protocol";
import { chosenSettings, section } from "./settings";
import { messageOf } from "./text";

export class Server {
  readonly log = vscode.window.createOutputChannel("isolate-ls", { log: true });
  /** The program that was last started. */
  binary = "";

  private readonly hypotheses = new vscode.EventEmitter<Group[]>();
  private readonly finished = new vscode.EventEmitter<Finished>();
  private readonly health = new vscode.EventEmitter<void>();
  private readonly chatEvents = new vscode.EventEmitter<ChatEvent>();
  readonly onChatEvent = this.chatEvents.event;
  readonly onDidChangeHypotheses = this.hypotheses.event;
  readonly onDidFinish = this.finished.event;
  readonly onDidChangeHealth = this.health.event;

  private client: Client | undefined;
  /** Starts, stops and changes of settings take turns, and requests queue behind them. */
  private turn: Promise<unknown> = Promise.resolve();
  private readonly jobs = new Set<lsp.ProgressToken>();

  constructor(private readonly context: vscode.ExtensionContext) {
    const configure = (): void => void reporting(() => this.inTurn(() => this.configure()));
    const restart = (): void => void reporting(() => this.restart());
    context.subscriptions.push(
      this.log,
      context.secrets.onDidChange(configure),
      vscode.lm.onDidChangeChatModels(configure),
      vscode.workspace.onDidGrantWorkspaceTrust(restart),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration(`${section}.server_path`)) {
          restart();
        } else if (change.affectsConfiguration(section)) {
          configure();
        }
      }),
    );
  }

  get running(): boolean {
    return this.client !== undefined;
  }

  /** The client of a server that has the current settings, started if need be. */
  ready(): Promise<Client> {
    return this.inTurn(async () => this.client ?? (await this.start()));
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.ready();
  }

  stop(): Promise<void> {
    return this.inTurn(async () => {
      const client = this.client;
      this.forget();
      // The library kills a server that does not stop in time.
      await client?.stop().catch((error: unknown) => this.log.warn(messageOf(error)));
    });
  }

  /** Jobs wait for the change, so that none goes to the model that was just replaced. */
  changeSettings(change: () => Promise<void>): Promise<void> {
    return this.inTurn(async () => {
      await change();
      await this.configure();
    });
  }

  async execute(name: string, argument: object): Promise<void> {
    const client = await this.ready();
    await client.sendRequest(lsp.ExecuteCommandRequest.type, { command: name, arguments: [argument] });
  }

  async status(): Promise<Status> {
    return (await this.ready()).sendRequest(statusRequest);
  }

  async cancelJobs(): Promise<void> {
    for (const token of this.jobs) {
      await this.client?.sendNotification(lsp.WorkDoneProgressCancelNotification.type, { token });
    }
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }

  private async start(): Promise<Client> {
    try {
      this.binary = await findBinary(this.context.extensionPath);
      const client = await this.launch();
      this.client = client;
      await this.configure();
      return client;
    } finally {
      this.health.fire();
    }
  }

  private async launch(): Promise<Client> {
    const client: Client = new Client({
      binary: this.binary,
      log: this.log,
      middleware: { handleWorkDoneProgress: this.trackProgress },
      onLost: () => this.lost(client),
    });
    client.onNotification(didChangeHypotheses, ({ groups }) => this.hypotheses.fire(groups));
    client.onNotification(didFinish, (finished) => this.finished.fire(finished));
    client.onNotification(lsp.ShowMessageNotification.type, (notice) => relay(notice));
    client.onNotification(chatEvent, (event) => this.chatEvents.fire(event));
    client.onRequest(peerRequest, askPeers);
    client.onRequest(completeRequest, ({ stream, ...conversation }, token) =>
      complete(conversation, token, (text) => stream !== undefined && client.sendNotification(completeText, { stream, text })),
    );
    try {
      await client.start();
    } catch (error) {
      this.log.error(messageOf(error));
      throw new Problem(`${this.binary} did not start as a language server. The log says why; isolate.server_path can name another build.`, {
        "Show Log": command("isolate.showLog"),
        "Open Setting": openPathSetting,
      });
    }
    return client;
  }

  /** Nothing goes in initializationOptions, which could never be taken back. */
  private async configure(): Promise<void> {
    const settings = chosenSettings();
    if (this.client && vscode.workspace.isTrusted) {
      settings.api_key = await storedKey(this.context.secrets);
      settings.editor_model = await describeEditorModel();
    }
    await this.client?.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings: { [section]: settings } });
  }

  private lost(client: Client): void {
    if (client === this.client) {
      this.forget();
      this.health.fire();
      notify("error", "the server stopped unexpectedly. Restart it to go on; your verdicts are kept.", {
        Restart: command("isolate.restart"),
        "Show Log": command("isolate.showLog"),
      });
    }
  }

  private forget(): void {
    this.client = undefined;
    this.jobs.clear();
    this.publishBusy();
    this.hypotheses.fire([]);
  }

  private readonly trackProgress: lsp.Middleware["handleWorkDoneProgress"] = (token, progress, next) => {
    if (progress.kind === "end") {
      this.jobs.delete(token);
    } else {
      this.jobs.add(token);
    }
    this.publishBusy();
    next(token, progress);
  };

  private publishBusy(): void {
    void vscode.commands.executeCommand("setContext", "isolate.busy", this.jobs.size > 0);
  }
}
