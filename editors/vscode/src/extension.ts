// Wires the server to the editor's commands and views.
import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import { registerAgentTools } from "./agent-tools";
import { Attachments } from "./attachments";
import { CacheView } from "./cache-view";
import { Chat } from "./chat";
import { chatInTerminal, openChat } from "./chat-opener";
import { findingFor } from "./finding-picker";
import { FixPreview } from "./fix-preview";
import { createGutterMarks } from "./gutter";
import { createHypothesesView } from "./hypotheses-view";
import * as jobs from "./jobs";
import { askForKey } from "./keys";
import { openBesidePages, openCommand } from "./locations";
import { MapView } from "./map-view";
import { registerMcpServer } from "./mcp";
import { reporting } from "./messages";
import { chooseModel } from "./model-picker";
import * as pages from "./page-jobs";
import type { Answer, Group } from "./protocol";
import { createRejectedView, rejectedViewId } from "./rejected-view";
import { Reports } from "./reports";
import { Results } from "./results";
import { Server } from "./server";
import { SpotCheck } from "./spot-check";
import { StatusBar } from "./status";
import { startOf, WalkView } from "./walk-view";

type Handler = (argument: unknown) => unknown;

let started: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (started = new Server(context));
  const reports = new Reports();
  const spotCheck = new SpotCheck(server, reports);
  const statusBar = new StatusBar(server);
  const attachments = new Attachments();
  const cacheView = new CacheView(server, context.extensionUri);
  const maps = new MapView(server, context.extensionUri);
  const results = new Results(reports, maps, context.extensionUri);
  const walk = new WalkView(server);
  const fixes = new FixPreview();
  let groups: Group[] = [];

  const onAnswer = (answer: Answer): void => {
    statusBar.showAnswer(answer);
    attachments.offer(answer);
  };
  const onFinding = (act: (id: string) => Promise<void>): Handler => async (argument) => {
    const id = await findingFor(argument, groups);
    await (id && act(id));
  };
  const declared = jobs.declaredCommands(server);
  const commands: Record<string, Handler> = {
    ...declared,
    "isolate.find": (argument) => jobs.find(server, argument, onAnswer),
    "isolate.findAtCursor": () => jobs.findAtCursor(server),
    "isolate.review": (argument) => jobs.review(server, argument),
    "isolate.reviewFolder": (argument) => jobs.review(server, argument ?? vscode.Uri.joinPath(jobs.requireFile(), "..")),
    "isolate.reviewSelection": () => jobs.reviewSelection(server),
    "isolate.reviewChanges": (argument) => jobs.reviewChanges(server, argument),
    "isolate.askAgent": () => pages.askAgent(server),
    "isolate.map": (argument) => pages.map(server, argument),
    "isolate.mapFile": (argument) => pages.map(server, argument instanceof vscode.Uri ? argument : jobs.requireFile()),
    "isolate.refs": (argument) => walk.start(argument),
    "isolate.history": (argument) => declared["isolate.history"]?.(argument && startOf(argument)),
    "isolate.run": () => pages.run(server),
    "isolate.fleet": () => pages.fleet(server),
    "isolate.save": () => pages.save(server),
    "isolate.chat": () => openChat(server, context.secrets),
    "isolate.chatInTerminal": () => chatInTerminal(server, context.secrets),
    "isolate.attach": () => attachments.choose(),
    "isolate.showCache": () => cacheView.show(),
    "isolate.check": onFinding((id) => spotCheck.show(id)),
    "isolate.confirm": onFinding((id) => server.execute("isolate.confirm", { id })),
    "isolate.reject": onFinding((id) => server.execute("isolate.reject", { id })),
    "isolate.forget": onFinding((id) => server.execute("isolate.forget", { id })),
    "isolate.undo": (argument) => server.execute("isolate.undo", jobs.ownArgument(argument) ?? {}),
    "isolate.showRejected": () => vscode.commands.executeCommand(`${rejectedViewId}.focus`),
    "isolate.applyFix": (argument) => fixes.apply(argument),
    "isolate.embed": () => server.execute("isolate.embed", {}),
    "isolate.clear": () => server.execute("isolate.clear", {}),
    "isolate.cancel": () => server.cancelJobs(),
    "isolate.chooseModel": () => chooseModel(server, context.secrets),
    "isolate.setKey": () => askForKey(context.secrets),
    "isolate.showStatus": async () => reports.show("Status of isolate-ls", await statusBar.report()),
    "isolate.showLog": () => server.log.show(true),
    "isolate.restart": () => server.restart(),
  };

  context.subscriptions.push(
    ...Object.entries(commands).map(([name, handle]) => vscode.commands.registerCommand(name, (argument) => reporting(() => handle(argument)))),
    vscode.commands.registerCommand(openCommand, (location: Location) => reporting(() => openBesidePages(location))),
    statusBar,
    maps,
    walk,
    results,
    fixes.register(),
    createRejectedView(server),
    reports.register(),
    createHypothesesView(server.onDidChangeHypotheses),
    createGutterMarks(context.extensionUri, server.onDidChangeHypotheses),
    cacheView,
    new Chat(server, attachments, cacheView).register(),
    registerAgentTools(server),
    registerMcpServer(context),
    server.onDidChangeHealth(() => {
      statusBar.draw();
      attachments.forget();
    }),
    server.onDidChangeHypotheses((now) => {
      groups = now;
      void reporting(() => spotCheck.follow(now));
    }),
    server.onDidFinish((finished) => {
      onAnswer(finished);
      void reporting(() => results.present(finished));
    }),
  );
  void reporting(() => server.ready());
}

export async function deactivate(): Promise<void> {
  await started?.stop();
}
