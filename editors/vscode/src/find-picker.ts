// The quick pick of find: the index's results as you type, and a way to go deeper.
import * as vscode from "vscode";
import type { Client } from "./client";
import { activeFile, goTo } from "./locations";
import { command, reporting } from "./messages";
import { Preview } from "./preview";
import { type Answer, type FindParams, findRequest, type Marker } from "./protocol";
import type { Server } from "./server";
import { userSetting } from "./settings";
import { folderOf, messageOf, nameOf, plain, shortAddress } from "./text";
import { manageTrust } from "./trust";

/** More rows would cover the preview, which is in the middle of the editor. */
const resultsShown = 8;
const typingPauseMs = 120;

interface Row extends vscode.QuickPickItem {
  marker?: Marker;
  run?: () => unknown;
}

export async function pickAndFind(server: Server, onAnswer: (answer: Answer) => void): Promise<void> {
  const { folders } = await server.status();
  new FindPicker(await server.ready(), folders.find((folder) => folder.model)?.model, onAnswer).show();
}

class FindPicker {
  private readonly pick = vscode.window.createQuickPick<Row>();
  private readonly preview = new Preview();
  private readonly uri = activeFile()?.toString();
  private readonly selected = selectedText();
  private readonly selection = vscode.window.activeTextEditor?.selection;
  private search = new vscode.CancellationTokenSource();
  private searching: Promise<void> = Promise.resolve();
  private suggested: Row | undefined;
  private accepted: Row | undefined;

  constructor(
    private readonly client: Client,
    private readonly model: string | undefined,
    private readonly onAnswer: (answer: Answer) => void,
  ) {}

  show(): void {
    const { pick } = this;
    pick.title = "Find where something is implemented";
    pick.placeholder = "A question, keywords, a name or an error message";
    pick.matchOnDescription = false;
    pick.matchOnDetail = false;
    // Missing from the typings. Without it, labels that hold the typed text jump the ranking.
    Object.assign(pick, { sortByLabel: false });
    pick.onDidChangeValue(() => this.searchAgain());
    pick.onDidChangeActive(([row]) => {
      if (row?.marker) {
        this.preview.show(row.marker);
      }
    });
    pick.onDidAccept(() => void this.accept());
    pick.onDidHide(() => void reporting(() => this.finish()));
    pick.value = this.selected;
    pick.show();
    this.searchAgain();
  }

  private searchAgain(): void {
    this.search.cancel();
    this.search = new vscode.CancellationTokenSource();
    this.searching = this.list(this.pick.value.trim(), this.search.token);
  }

  private async list(query: string, token: vscode.CancellationToken): Promise<void> {
    this.pick.busy = true;
    await new Promise((resolve) => setTimeout(resolve, typingPauseMs));
    const results = query ? await this.results(query, token) : [];
    if (!token.isCancellationRequested) {
      const deeper = query ? this.deeperRows(query) : [];
      const separator = { label: "", kind: vscode.QuickPickItemKind.Separator };
      // Enter takes the suggested row, which must never be one that sends code to a model.
      [this.suggested] = results;
      const rows = this.suggested?.marker ? [...deeper, separator, ...results] : [...results, separator, ...deeper];
      this.pick.items = rows.map((row) => Object.assign(row, { alwaysShow: true }));
      this.pick.activeItems = this.suggested ? [this.suggested] : [];
      this.pick.busy = false;
    }
  }

  /** The server keeps a secret or a private file's text from a model, if it knows where the text is from. */
  private paramsFor(query: string): FindParams {
    const isSelected = this.uri && this.selected && query.includes(this.selected);
    return { query, uri: this.uri, range: isSelected && this.selection ? this.client.code2ProtocolConverter.asRange(this.selection) : undefined };
  }

  private async results(query: string, token: vscode.CancellationToken): Promise<Row[]> {
    try {
      const params: FindParams = { ...this.paramsFor(query), top: resultsShown, preview: true };
      const { markers, result } = await this.client.sendRequest(findRequest, params, token);
      const rows = markers.map((marker, rank) => ({
        label: nameOf(marker),
        description: [shortAddress(marker), result.status === "not_found" && "a weak guess", folderOf(marker)].filter(Boolean).join(" · "),
        marker,
        run: () => this.keep(query, marker, rank),
      }));
      return rows.length > 0 ? rows : [{ label: "$(info) The index has nothing for these words" }];
    } catch (error) {
      return [{ label: "$(error) The search failed", detail: plain(messageOf(error)) }];
    }
  }

  private deeperRows(query: string): Row[] {
    if (!vscode.workspace.isTrusted) {
      return [{ label: "$(shield) Trust this workspace to search deeper…", run: manageTrust }];
    }
    if (!this.model) {
      return [{ label: "$(sparkle) Choose a model to search deeper…", run: command("isolate.chooseModel") }];
    }
    const params: FindParams = { ...this.paramsFor(query), depth: userSetting("depth") === "quick" ? "quick" : "deep" };
    return [
      {
        label: "$(law) Search deeper, and double-check",
        description: "a second run tries to disprove the answer",
        run: command("isolate.find", { ...params, stakes: "high" }),
      },
      { label: "$(sparkle) Search deeper", description: `sends code to ${plain(this.model)}`, run: command("isolate.find", params) },
    ];
  }

  /** A preview sets no markers, so the chosen place is asked for again, to be judged later. */
  private async keep(query: string, marker: Marker, rank: number): Promise<void> {
    await goTo(marker.focus, { viewColumn: vscode.ViewColumn.Active, preview: false });
    this.onAnswer(await this.client.sendRequest(findRequest, { ...this.paramsFor(query), depth: "index", top: rank + 1 }));
  }

  /** Enter right after typing means the best match for the whole text, not for its start. */
  private async accept(): Promise<void> {
    let row = this.pick.selectedItems[0];
    if (this.pick.busy) {
      const chosen = row === this.suggested ? undefined : row;
      await this.searching;
      const same = this.pick.items.find((item) => item.label === chosen?.label && item.description === chosen.description);
      // A model is asked only from a row that the user has seen.
      row = same ?? this.pick.items.find((item) => item.marker);
    }
    if (row?.run) {
      this.accepted = row;
      this.pick.hide();
    }
  }

  private async finish(): Promise<void> {
    this.search.cancel();
    this.pick.dispose();
    await (this.accepted?.marker ? this.preview.end() : this.preview.restore());
    await this.accepted?.run?.();
  }
}

function selectedText(): string {
  const editor = vscode.window.activeTextEditor;
  return editor?.selection.isSingleLine ? editor.document.getText(editor.selection).trim() : "";
}
