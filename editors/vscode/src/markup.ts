// HTML in which a file's or a model's words stay text.

/** Markup of our own. Anything else that goes into `html` is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

type Piece = string | number | false | Markup;

export function html(parts: TemplateStringsArray, ...values: (Piece | Piece[])[]): Markup {
  const sourceOf = (value: Piece): string =>
    value instanceof Markup ? value.source : value === false ? "" : String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  return new Markup(String.raw({ raw: parts }, ...values.map((value) => [value].flat().map(sourceOf).join(""))));
}

export function joined(pieces: Piece[], separator: string): Markup {
  return html`${pieces.flatMap((piece, at) => (at > 0 ? [separator, piece] : [piece]))}`;
}
