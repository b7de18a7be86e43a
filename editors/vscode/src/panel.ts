// A page of HTML beside the code. It runs no script and loads nothing but our style sheet.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { openCommand, pageColumn } from "./locations";
import { html, Markup } from "./markup";

export interface Drawing {
  title: string;
  body: Markup;
  /** Rules of its own, in which no text from a file or a model may stand. */
  style?: string;
}

/** The address of a link that runs a command. */
export function commandLink(command: string, argument: object): string {
  // The editor decodes the address twice.
  return `command:${command}?${encodeURIComponent(JSON.stringify([argument]).replaceAll("%", "\\u0025"))}`;
}

export class Panel {
  private panel: vscode.WebviewPanel | undefined;
  private readonly media: vscode.Uri;

  constructor(private readonly viewType: string, extension: vscode.Uri, private readonly styleSheet = "page.css") {
    this.media = vscode.Uri.joinPath(extension, "media");
  }

  get isOpen(): boolean {
    return this.panel !== undefined;
  }

  /** The code keeps the focus. */
  show(drawing: Drawing): void {
    this.panel?.reveal(undefined, true);
    this.panel ??= this.create(drawing.title);
    this.redraw(drawing);
  }

  /** Does nothing if the panel is closed. */
  redraw({ title, body, style = "" }: Drawing): void {
    if (!this.panel) {
      return;
    }
    const { webview } = this.panel;
    const nonce = randomUUID();
    this.panel.title = title;
    webview.html = html`<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource} 'nonce-${nonce}'">
<link rel="stylesheet" href="${webview.asWebviewUri(vscode.Uri.joinPath(this.media, this.styleSheet)).toString()}">
<style nonce="${nonce}">${new Markup(style)}</style></head><body><main>${body}</main></body></html>`.source;
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private create(title: string): vscode.WebviewPanel {
    const options = { enableScripts: false, enableForms: false, enableFindWidget: true, retainContextWhenHidden: true, enableCommandUris: [openCommand, "isolate.map"], localResourceRoots: [this.media] };
    const panel = vscode.window.createWebviewPanel(this.viewType, title, { viewColumn: pageColumn(), preserveFocus: true }, options);
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }
}
