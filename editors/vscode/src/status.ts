// The status bar item with the last receipt, and the report behind it.
import * as vscode from "vscode";
import type { Answer, Status } from "./protocol";
import type { Report } from "./reports";
import type { Server } from "./server";
import { plain } from "./text";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export class StatusBar {
  private readonly item = vscode.window.createStatusBarItem("receipt", vscode.StatusBarAlignment.Right);
  private last: Answer | undefined;

  constructor(private readonly server: Server) {
    this.item.name = "isolate-ls";
  }

  showAnswer(answer: Answer): void {
    this.last = answer;
    this.draw();
  }

  draw(): void {
    const { item, last } = this;
    const { running } = this.server;
    item.text = running ? `$(telescope) ${last ? summary(last) : "isolate"}` : "$(warning) isolate";
    item.tooltip = running ? plain(last?.receipt ?? "Show the status of isolate-ls") : "The server is not running. Click to start it.";
    item.command = running ? "isolate.showStatus" : "isolate.restart";
    item.backgroundColor = running ? undefined : new vscode.ThemeColor("statusBarItem.warningBackground");
    item.show();
  }

  async report(): Promise<Report> {
    const { version, folders } = await this.server.status();
    const sections = [
      section("Server:", [`isolate-ls ${version}`, this.server.binary]),
      ...folders.map(folderSection),
      section("What the last job read and spent:", this.last?.receipt.split(" · ") ?? ["No job has run yet."]),
      ...(this.last ? [section("Files sent to the model:", this.last.result.receipt.sent ?? [])] : []),
    ];
    const buttons = [
      { title: "Choose Model…", command: "isolate.chooseModel" },
      { title: "Show Log", command: "isolate.showLog" },
      { title: "Restart Server", command: "isolate.restart" },
    ];
    return { text: sections.join("\n"), buttons };
  }

  dispose(): void {
    this.item.dispose();
  }
}

function summary({ result: { receipt } }: Answer): string {
  const time = receipt.elapsed_ms < 1000 ? `${receipt.elapsed_ms} ms` : `${(receipt.elapsed_ms / 1000).toFixed(1)} s`;
  // What only the index read cost nobody any tokens.
  const work = receipt.model ? `read ${compact.format(receipt.read_tokens)} tokens, returned ${compact.format(receipt.returned_tokens)}` : "no model used";
  const { semantic } = receipt;
  const coverage = semantic && semantic.covered < semantic.total ? ` · by meaning in ${Math.floor((100 * semantic.covered) / semantic.total)}% of files` : "";
  return `${receipt.cached ? "reused" : work} · ${time}${coverage}`;
}

function folderSection({ root, model, warnings, error }: Status["folders"][number]): string {
  const choice = model ? `Model: ${model}` : "No model is named, so only the index answers.";
  return section("Folder:", [
    root,
    vscode.workspace.isTrusted ? choice : "Restricted Mode: only the index answers.",
    ...(error ? [`Error: ${error}`] : []),
    ...(warnings ?? []).map((warning) => `Warning: ${warning}`),
  ]);
}

function section(heading: string, lines: string[]): string {
  return `${heading}\n${(lines.length > 0 ? lines : ["None."]).map((line) => `  ${plain(line, 2000)}\n`).join("")}`;
}
