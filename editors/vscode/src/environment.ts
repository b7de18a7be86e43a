// Gives the editor's settings to a process that is not the language server.
import type * as vscode from "vscode";
import { storedKey } from "./keys";
import { chosenSettings } from "./settings";

export function environment(): Record<string, string> {
  const { exclude, ...others } = chosenSettings();
  const settings = { ...others, exclude: exclude && [inheritedExcludes(), exclude].flat() };
  const given = Object.entries(settings).filter(([, value]) => (value ?? "") !== "");
  return Object.fromEntries(given.map(([name, value]) => [`ISOLATE_${name.toUpperCase()}`, typeof value === "string" ? value : JSON.stringify(value)]));
}

export async function environmentWithKey(secrets: vscode.SecretStorage): Promise<Record<string, string>> {
  const key = await storedKey(secrets);
  return { ...environment(), ...(key && { ISOLATE_API_KEY: key }) };
}

/** Excludes add up, so the variable that is replaced must keep its own: a JSON list, or one with commas. */
function inheritedExcludes(): string[] {
  const text = process.env.ISOLATE_EXCLUDE ?? "";
  try {
    const list: unknown = JSON.parse(text);
    return Array.isArray(list) ? list.map(String) : [text];
  } catch {
    return text.split(/[,\n]/).map((pattern) => pattern.trim()).filter(Boolean);
  }
}
