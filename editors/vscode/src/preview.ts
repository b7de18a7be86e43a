// Shows a place behind a quick pick, and puts the editor back afterwards.
import * as vscode from "vscode";
import { goTo, toLocation } from "./locations";
import { reporting } from "./messages";
import type { Marker } from "./protocol";

function openFiles(): Map<string, vscode.Tab> {
  const { tabs } = vscode.window.tabGroups.activeTabGroup;
  return new Map(tabs.flatMap((tab) => (tab.input instanceof vscode.TabInputText ? [[tab.input.uri.toString(), tab]] : [])));
}

export class Preview {
  private readonly origin = vscode.window.activeTextEditor;
  private readonly selection = this.origin?.selection;
  private readonly viewport = this.origin?.visibleRanges[0];
  private readonly openBefore = openFiles();
  private readonly highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.rangeHighlightBackground"),
  });
  private wanted: Marker | undefined;
  private moved = false;
  private showing: Promise<void> = Promise.resolve();

  /** Places that the user has already moved past are not opened. */
  show(marker: Marker): void {
    this.wanted = marker;
    this.showing = this.showing.then(() => reporting(() => this.wanted === marker && this.open(marker)));
  }

  /** Leaves the editor where it is. */
  async end(): Promise<void> {
    this.wanted = undefined;
    await this.showing;
    this.highlight.dispose();
  }

  async restore(): Promise<void> {
    await this.end();
    if (!this.moved) {
      return;
    }
    if (this.origin) {
      const editor = await vscode.window.showTextDocument(this.origin.document, { viewColumn: this.origin.viewColumn, selection: this.selection });
      if (this.viewport) {
        await vscode.commands.executeCommand("revealLine", { lineNumber: this.viewport.start.line, at: "top" });
      }
      editor.selection = this.selection ?? editor.selection;
    }
    const opened = [...openFiles()].filter(([uri, tab]) => !this.openBefore.has(uri) && !tab.isDirty);
    await vscode.window.tabGroups.close(opened.map(([, tab]) => tab));
  }

  private async open(marker: Marker): Promise<void> {
    this.moved = true;
    const editor = await goTo(marker.focus, { viewColumn: vscode.ViewColumn.Active, preview: true, preserveFocus: true });
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
    editor.setDecorations(this.highlight, [toLocation(marker.location).range]);
  }
}
