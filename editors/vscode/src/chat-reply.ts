// Shows one turn's events in the chat view.
import * as vscode from "vscode";
import type { ChatEvent, Thread } from "./chat-protocol";
import { toLocation } from "./locations";
import { reporting } from "./messages";
import { plain } from "./text";

export class Reply {
  /** Whether the turn asked for the cache explorer. */
  explored = false;
  /** What matters of the Markdown so far, which the view parses as one text. */
  private readonly written = { last: "", imageStart: false, definition: false };

  constructor(readonly stream: vscode.ChatResponseStream, public thread: Thread | undefined) {}

  show(event: ChatEvent): void {
    switch (event.kind) {
      case "opened":
        this.thread = { name: event.name, folder: event.folder };
        break;
      case "switched":
        this.thread &&= { ...this.thread, name: event.name };
        this.notice(event.text);
        break;
      case "text":
        this.write(event.text);
        break;
      case "progress":
        this.stream.progress(this.inert(event.text));
        break;
      case "notice":
        this.notice(event.text);
        break;
      case "typed":
        this.block(`**You:** ${this.inert(event.text)}`);
        break;
      case "listing":
        this.listing(event.text);
        break;
      case "cache":
        this.explored = true;
        this.notice("The cache explorer is open beside the code.");
        break;
      case "note":
        this.notice(event.text);
        void reporting(() => vscode.window.showTextDocument(vscode.Uri.parse(event.uri), { preview: false }));
        break;
      case "result":
        this.result(event);
    }
  }

  notice(text: string): void {
    this.block(`*${this.inert(text)}*`);
  }

  /** Markdown that shows as this text, on one line. */
  inert(text: string): string {
    return plain(text, 4000).replace(/[\\`*_[\]<>&~#|$!]|:(?=\/\/)/g, "\\$&");
  }

  /** These details are for the person. The model was given a shorter text. */
  private result({ text, result, markers, receipt, page }: Extract<ChatEvent, { kind: "result" }>): void {
    // A page says all of it, but has no links here.
    const unlessPaged = (markdown: string): string => (page ? "" : markdown);
    this.block(`> **${this.inert(text)}**${unlessPaged(`  \n> ${this.inert(result.answer)}`)}`, "");
    for (const { focus, symbol, state, why } of markers ?? []) {
      this.write("\n> - ");
      this.stream.anchor(toLocation(focus));
      this.write(` ${this.inert(`${symbol} (${state}) ${unlessPaged(why)}`)}`);
    }
    this.write(`${unlessPaged(`\n>\n> *${this.inert(receipt)}*`)}\n\n`);
    if (page) {
      this.listing(page.text);
    }
  }

  private listing(text: string): void {
    const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
    this.block(`${fence}text\n${text.trimEnd()}\n${fence}`);
  }

  private block(markdown: string, end = "\n\n"): void {
    this.write(`\n\n${markdown}${end}`);
  }

  /**
   * The view would fetch an image, whose address can carry what the model read.
   * An image needs `![` and then `](`, or a definition's `]:` anywhere, so a space
   * parts whichever comes last. That leaves `vec![1]` alone, with no parser to fool.
   */
  private write(markdown: string): void {
    const { written } = this;
    let safe = "";
    for (const character of markdown) {
      const pair = written.last + character;
      const endsImage = pair === "![" ? written.definition : (pair === "](" || pair === "]:") && written.imageStart;
      written.imageStart ||= pair === "![" && !endsImage;
      written.definition ||= pair === "]:" && !endsImage;
      written.last = character;
      safe += endsImage ? ` ${character}` : character;
    }
    // An untrusted string, so command links and HTML are off.
    this.stream.markdown(safe);
  }
}
