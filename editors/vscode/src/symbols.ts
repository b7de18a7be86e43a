// Makes "Go to Symbol in Workspace" show the answers to a `?` question.
import * as vscode from "vscode";
import type { ProvideWorkspaceSymbolsSignature } from "vscode-languageclient";

/** Ranks of one digit sort as they count. */
const shown = 9;

/**
 * VS Code drops each symbol whose name does not match the typed text, and sorts
 * equal matches by name. So every name starts with that text, and then its rank.
 * It also keeps back all after the first space, so hyphens stand in for spaces.
 */
export async function provideWorkspaceSymbols(
  query: string,
  token: vscode.CancellationToken,
  next: ProvideWorkspaceSymbolsSignature,
): Promise<vscode.SymbolInformation[]> {
  const symbols = query.startsWith("?") ? await next(query.replaceAll("-", " "), token) : [];
  return (symbols ?? [])
    .slice(0, shown)
    .map(({ name, kind, location }, at) => new vscode.SymbolInformation(`${query}  ${at + 1}. ${name}`, kind, "", location));
}
