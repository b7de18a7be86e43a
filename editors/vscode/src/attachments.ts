// The results of jobs outside the chat, which the user can send into it.
import * as vscode from "vscode";
import { hasChatView, openChatView } from "./chat-opener";
import { command, Problem } from "./messages";
import type { Answer } from "./protocol";
import { plain } from "./text";
import { requireTrust } from "./trust";

/** As many as the server keeps. */
const keptResults = 16;

export class Attachments {
  /** Newest first. */
  private offered: Answer[] = [];
  private readonly chosen = new Set<number>();

  offer(answer: Answer): void {
    this.offered = [answer, ...this.offered].slice(0, keptResults);
  }

  /** A new server counts its results from the start. */
  forget(): void {
    this.offered = [];
    this.chosen.clear();
  }

  /** Returns the IDs of what joins the next message. */
  take(): number[] {
    const chosen = [...this.chosen];
    this.chosen.clear();
    return chosen;
  }

  async choose(): Promise<void> {
    requireTrust("the chat");
    if (this.offered.length === 0) {
      throw new Error("there is no result to attach yet. Find, ask, map or review something first.");
    }
    if (!(await hasChatView())) {
      throw new Problem("this editor has no chat view to attach to. Save the result as a note, and name that in the terminal's chat.", {
        "Save as a Note…": command("isolate.save"),
      });
    }
    const rows = this.offered.map((answer) => ({
      answer, label: plain(answer.title), description: `${answer.result.receipt.returned_tokens} tokens`, detail: plain(answer.result.answer),
    }));
    const row = await vscode.window.showQuickPick(rows, { title: "Attach a result", placeHolder: "It joins your next message to @isolate" });
    if (row) {
      this.chosen.add(row.answer.id);
      await openChatView();
    }
  }
}
