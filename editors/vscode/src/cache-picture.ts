// Draws the cache explorer as a page with no script. The table has every figure
// that the bars show, so a screen reader misses nothing.
import type { Exploration, Turn } from "./chat-protocol";
import { html, type Markup } from "./markup";
import type { Drawing } from "./panel";
import { counted } from "./text";

const figure = new Intl.NumberFormat("en");

const segments = [
  { key: "reused", label: "Reused", meaning: "the same bytes as the request before" },
  { key: "new", label: "New", meaning: "added by the turn" },
  { key: "kept_out", label: "Kept out", meaning: "read by subagents and not returned" },
] as const;

export function drawExploration(exploration: Exploration): Drawing {
  const turns = exploration.turns.length > 0 ? [summary(exploration), legend(), table(exploration.turns)] : html`<p>Nothing has been sent in it yet.</p>`;
  return { title: "Cache Explorer", body: html`<h1>Conversation ${exploration.name}</h1>${turns}` };
}

function summary({ turns, context_tokens, window_tokens }: Exploration): Markup {
  const keptOut = turns.reduce((sum, turn) => sum + turn.kept_out, 0);
  const breaks = turns.filter((turn) => turn.break).length;
  return html`<p>It holds <strong>${figure.format(context_tokens)}</strong> tokens${window_tokens > 0 ? ` of ${figure.format(window_tokens)}` : ""},
and <strong>${figure.format(keptOut)}</strong> were kept out. ${breaks > 0 ? `The prefix broke in ${counted(breaks, "turn")}.` : "The prefix never broke."}</p>`;
}

function legend(): Markup {
  const swatch = (shape: Markup): Markup => html`<svg class="swatch" aria-hidden="true">${shape}</svg>`;
  return html`<ul class="legend">
${segments.map(({ key, label, meaning }) => html`<li>${swatch(segment(key, 0, 100))} <strong>${label}</strong>: ${meaning}</li>`)}
<li>${swatch(tick(50))} <strong>Provider</strong>: its own count of cached tokens. The other figures are estimates.</li>
</ul>`;
}

function table(turns: Turn[]): Markup {
  const longest = turns.reduce((most, turn) => Math.max(most, turn.reused + turn.new + turn.kept_out, turn.cached ?? 0), 1);
  return html`<table aria-label="Tokens in each turn">
<thead><tr>${["Turn", "Reused", "Provider", "New", "Kept out"].map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
${turns.map((turn) => rows(turn, longest))}
</table>`;
}

function rows(turn: Turn, longest: number): Markup {
  const counts = [turn.reused, turn.cached, turn.new, turn.kept_out].map((count) => html`<td>${count === null ? "not told" : figure.format(count)}</td>`);
  return html`<tbody>
<tr><th scope="row" title="${turn.title}">${turn.number}. <bdi>${turn.title}</bdi></th>${counts}</tr>
<tr aria-hidden="true"><td colspan="5">${bar(turn, longest)}</td></tr>
${turn.break ? html`<tr><td colspan="5" class="break">The prefix broke at <bdi>${turn.break.where}</bdi>: <bdi>${turn.break.why}</bdi>.</td></tr>` : []}
</tbody>`;
}

/** All bars share one scale, in per cent. No count above 0 is too thin to see. */
function bar(turn: Turn, longest: number): Markup {
  const widthOf = (tokens: number): number => (tokens > 0 ? Math.max(0.5, (98 * tokens) / longest) : 0);
  let start = 0;
  const shapes = segments.filter(({ key }) => turn[key] > 0).map(({ key }) => {
    const width = widthOf(turn[key]);
    start += width;
    return segment(key, start - width, width);
  });
  return html`<svg class="bar">${shapes}${turn.cached === null ? [] : tick(widthOf(turn.cached))}</svg>`;
}

function segment(kind: string, start: number, width: number): Markup {
  return html`<rect class="${kind}" x="${start.toFixed(2)}%" width="${width.toFixed(2)}%" y="15%" height="70%"/>`;
}

function tick(at: number): Markup {
  return html`<line class="provider" x1="${at.toFixed(2)}%" x2="${at.toFixed(2)}%" y1="0" y2="100%"/>`;
}
