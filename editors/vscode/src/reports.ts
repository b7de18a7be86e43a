// Read-only pages of plain text, with links and buttons that the extension adds.
import * as vscode from "vscode";
import { openCommand, pageColumn } from "./locations";
import { commandLink } from "./panel";
import type { Page } from "./protocol";
import { placesIn } from "./text";

const scheme = "isolate";
const language = "isolate-report";

export interface Report {
  text: string;
  /** Each `path:line` in the text, and what it opens. */
  links?: Page["links"];
  buttons?: vscode.Command[];
}

export class Reports implements vscode.TextDocumentContentProvider, vscode.DocumentLinkProvider, vscode.CodeLensProvider {
  private readonly byTitle = new Map<string, Report>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly buttonsChanged = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  readonly onDidChangeCodeLenses = this.buttonsChanged.event;

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(scheme, this),
      vscode.languages.registerDocumentLinkProvider({ scheme }, this),
      vscode.languages.registerCodeLensProvider({ scheme }, this),
    );
  }

  /** Opens it beside the code, which keeps the focus. */
  async show(title: string, report: Report): Promise<void> {
    this.update(title, report);
    const document = await vscode.workspace.openTextDocument(uriOf(title));
    await vscode.languages.setTextDocumentLanguage(document, language);
    await vscode.window.showTextDocument(uriOf(title), { viewColumn: pageColumn(), preserveFocus: true, preview: false });
  }

  update(title: string, report: Report): void {
    this.byTitle.set(title, report);
    this.changed.fire(uriOf(title));
    this.buttonsChanged.fire();
  }

  async close(title: string): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const address = uriOf(title).toString();
    await vscode.window.tabGroups.close(tabs.filter(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === address), true);
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.byTitle.get(uri.path)?.text ?? "This report is from an earlier window. Run its command again.";
  }

  provideDocumentLinks(document: vscode.TextDocument): vscode.DocumentLink[] {
    const text = document.getText();
    return placesIn(text, this.byTitle.get(document.uri.path)?.links ?? []).map(({ start, end, location, command }) => {
      const target = command ? commandLink(command.command, command.arguments?.[0] as object) : commandLink(openCommand, location);
      const link = new vscode.DocumentLink(new vscode.Range(document.positionAt(start), document.positionAt(end)), vscode.Uri.parse(target));
      return Object.assign(link, { tooltip: command?.title ?? "Open beside this page" });
    });
  }

  provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
    return (this.byTitle.get(uri.path)?.buttons ?? []).map((button) => new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), button));
  }
}

function uriOf(title: string): vscode.Uri {
  return vscode.Uri.from({ scheme, path: title });
}
