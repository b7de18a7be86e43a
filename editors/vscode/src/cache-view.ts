// The panel that holds the cache explorer, and follows the chat while it is open.
import * as vscode from "vscode";
import { drawExploration } from "./cache-picture";
import { chatCacheRequest, listChatsRequest, type Thread } from "./chat-protocol";
import { here } from "./locations";
import type { Server } from "./server";
import { counted, plain } from "./text";

export class CacheView {
  private panel: vscode.WebviewPanel | undefined;

  constructor(private readonly server: Server, private readonly extension: vscode.Uri) {}

  /** Any stored conversation can be shown, a terminal's too. */
  async show(): Promise<void> {
    const { folder, conversations } = await (await this.server.ready()).sendRequest(listChatsRequest, here());
    const rows = conversations.map(({ name, title, turns, problem }) => ({
      name, label: plain(title || name), description: plain(`${name} · ${counted(turns, "turn")}`), detail: problem && plain(problem),
    }));
    if (rows.length === 0) {
      throw new Error("this folder has no conversation to explore yet. Send @isolate a message first.");
    }
    const row = rows.length === 1 ? rows[0] : await vscode.window.showQuickPick(rows, { title: "Explore the cache of a conversation" });
    await (row && this.follow({ folder, name: row.name }, true));
  }

  /** Redraws the panel if it is open, or if `open` says to open it. */
  async follow(thread: Thread, open: boolean): Promise<void> {
    if (!open && !this.panel) {
      return;
    }
    const { cache } = await (await this.server.ready()).sendRequest(chatCacheRequest, thread);
    const media = vscode.Uri.joinPath(this.extension, "media");
    if (open) {
      this.panel?.reveal(undefined, true);
      this.panel ??= this.createPanel(media);
    }
    const webview = this.panel?.webview;
    if (webview) {
      webview.html = drawExploration(cache, webview.asWebviewUri(vscode.Uri.joinPath(media, "cache.css")).toString(), webview.cspSource);
    }
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private createPanel(media: vscode.Uri): vscode.WebviewPanel {
    const where = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const panel = vscode.window.createWebviewPanel("isolate.cache", "Cache Explorer", where, { enableScripts: false, enableForms: false, localResourceRoots: [media] });
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }
}
