// Text from a file or a model stays text wherever it is shown.
import { posix } from "node:path";
import type { Page, Place } from "./protocol";

/**
 * One line for a label or a notification, where `[a](b)` would be a link that
 * can run a command and `$(a)` an icon. A space is the only escape both obey.
 */
export function plain(text: string, limit = 400): string {
  const line = text.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ").trim().replace(/([\]$])\(/g, "$1 (");
  const characters = Array.from(line);
  return characters.length > limit ? `${characters.slice(0, limit - 1).join("").trimEnd()}…` : line;
}

/** A place in text that has no definitions goes by its path. */
export function nameOf(place: Place): string {
  return plain(place.symbol || place.path);
}

export function addressOf(place: Place): string {
  return plain(`${place.path}:${place.start_line}`);
}

/** For a narrow row, which would cut a long path before the file's name. */
export function shortAddress(place: Place): string {
  return addressOf({ ...place, path: posix.basename(place.path) });
}

export function folderOf({ path }: Place): string {
  return path.includes("/") ? plain(posix.dirname(path)) : "";
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Where the links' labels stand in a text, in order. A label inside a longer path or number is not one. */
export function placesIn(text: string, links: Page["links"]): ({ start: number; end: number } & Page["links"][number])[] {
  const found = links.flatMap((link) => {
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}_./-])${link.label.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}(-\\d+)?(?!\\d)`, "gu");
    return [...text.matchAll(pattern)].map(({ index, 0: match }) => ({ ...link, start: index, end: index + match.length }));
  });
  let reached = 0;
  return found.sort((a, b) => a.start - b.start).filter(({ start, end }) => start >= reached && (reached = end));
}
