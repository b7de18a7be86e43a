// Draws an answer's Markdown. The only links in it are to the places that the server found.
import MarkdownIt from "markdown-it";
import { openCommand } from "./locations";
import { html, Markup } from "./markup";
import { commandLink, type Drawing } from "./panel";
import type { Page } from "./protocol";
import { placesIn } from "./text";

export function drawAnswer(title: string, markdown: string, links: Page["links"]): Drawing {
  // A link's or an image's address could carry away what the model has read.
  const renderer = new MarkdownIt({ html: false, linkify: false }).disable(["link", "image", "autolink", "reference"]);
  const linked = (text: string): string => {
    let from = 0;
    const pieces = placesIn(text, links).map(({ start, end, location }) => {
      const before = text.slice(from, start);
      from = end;
      return html`${before}<a href="${commandLink(openCommand, location)}">${text.slice(start, end)}</a>`;
    });
    return html`${pieces}${text.slice(from)}`.source;
  };
  renderer.renderer.rules.text = (tokens, at) => linked(tokens[at]?.content ?? "");
  renderer.renderer.rules.code_inline = (tokens, at) => `<code>${linked(tokens[at]?.content ?? "")}</code>`;
  return { title, body: new Markup(renderer.render(markdown)) };
}
