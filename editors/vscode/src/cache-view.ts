// The panel that holds the cache explorer, and follows the chat while it is open.
import { watch } from "node:fs";
import * as vscode from "vscode";
import { drawExploration } from "./cache-picture";
import { chatCacheRequest, listChatsRequest, type Thread, type Threads } from "./chat-protocol";
import { here } from "./locations";
import { reporting } from "./messages";
import { Panel } from "./panel";
import type { Server } from "./server";
import { counted, plain } from "./text";

const writingPauseMs = 200;

export class CacheView {
  private readonly panel: Panel;
  private watcher: vscode.Disposable | undefined;
  /** Keeps a slow redrawing from undoing a later one. */
  private drawings = 0;

  constructor(private readonly server: Server, extension: vscode.Uri) {
    this.panel = new Panel("isolate.cache", extension, "cache.css");
  }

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
    if (!open && !this.panel.isOpen) {
      return;
    }
    const drawing = ++this.drawings;
    const { cache } = await (await this.server.ready()).sendRequest(chatCacheRequest, thread);
    if (open) {
      this.panel.show(drawExploration(cache));
      await this.watch(thread.folder);
    } else if (drawing === this.drawings) {
      this.panel.redraw(drawExploration(cache));
    }
  }

  /** A terminal's chat is another process, whose turns show only in the stored conversations. */
  private async watch(folder: string): Promise<void> {
    const list = async (): Promise<Threads> => (await this.server.ready()).sendRequest(listChatsRequest, { folder });
    const followLatest = async (): Promise<void> => {
      const latest = (await list()).conversations.find(({ problem }) => !problem);
      await (latest && this.follow({ folder, name: latest.name }, false));
    };
    const { store } = await list();
    let timer: NodeJS.Timeout | undefined;
    const events = watch(vscode.Uri.parse(store).fsPath, () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.panel.isOpen && void reporting(followLatest), writingPauseMs);
    });
    events.on("error", (error) => this.server.log.warn(`the cache explorer no longer follows: ${error.message}`));
    this.watcher?.dispose();
    this.watcher = new vscode.Disposable(() => events.close());
  }

  dispose(): void {
    this.panel.dispose();
    this.watcher?.dispose();
  }
}
