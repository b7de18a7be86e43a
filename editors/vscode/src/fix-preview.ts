// Shows a review's suggested fix as a diff, and applies it once the user agrees.
import { posix } from "node:path";
import * as vscode from "vscode";
import { toLocation } from "./locations";
import { command, notify, reporting } from "./messages";
import type { Fix } from "./protocol";

const scheme = "isolate-fix";

export class FixPreview {
  private pending: { fix: Fix; address: vscode.Uri; text: string } | undefined;
  private shown = 0;

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(scheme, { provideTextDocumentContent: () => this.pending?.text ?? "" }),
      vscode.commands.registerCommand("isolate.previewFix", (fix: Fix) => reporting(() => this.show(fix))),
    );
  }

  /** An argument names the preview that a button belongs to. */
  async apply(argument: unknown): Promise<void> {
    const { pending } = this;
    if (!pending || (argument instanceof vscode.Uri && argument.query !== pending.address.query)) {
      throw new Error("that suggested fix is no longer on show. Choose it again under Quick Fix.");
    }
    await this.close();
    const { document, range } = await unchanged(pending.fix);
    const edit = new vscode.WorkspaceEdit();
    edit.replace(document.uri, range, pending.fix.edit.newText);
    if (!(await vscode.workspace.applyEdit(edit))) {
      throw new Error("the editor refused the suggested fix.");
    }
  }

  async close(): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    this.pending = undefined;
    await vscode.window.tabGroups.close(tabs.filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.scheme === scheme));
  }

  private async show(fix: Fix): Promise<void> {
    await this.close();
    const { document, range } = await unchanged(fix);
    const before = document.getText();
    const text = before.slice(0, document.offsetAt(range.start)) + fix.edit.newText + before.slice(document.offsetAt(range.end));
    const address = document.uri.with({ scheme, query: String(++this.shown) });
    this.pending = { fix, address, text };
    const options = { selection: new vscode.Range(range.start, range.start), preview: false };
    await vscode.commands.executeCommand("vscode.diff", document.uri, address, `Suggested fix for ${posix.basename(address.path)}`, options);
    notify("info", `apply this fix? It is for: ${fix.why}`, { Apply: command("isolate.applyFix", address), Discard: () => this.close() });
  }
}

async function unchanged({ uri, version, edit }: Fix): Promise<{ document: vscode.TextDocument; range: vscode.Range }> {
  const place = toLocation({ uri, range: edit.range });
  const document = await vscode.workspace.openTextDocument(place.uri);
  if (document.version !== version) {
    throw new Error("the file has changed since the fix was offered. Choose it again under Quick Fix.");
  }
  return { document, range: place.range };
}
