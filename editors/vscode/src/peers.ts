// Asks the editor's own language servers about a name, for our server.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";
import type { PeerParams } from "./protocol";

const commands: Record<PeerParams["method"], string> = {
  definition: "vscode.executeDefinitionProvider",
  implementation: "vscode.executeImplementationProvider",
  references: "vscode.executeReferenceProvider",
};

export async function askPeers({ method, uri, position }: PeerParams): Promise<lsp.Location[]> {
  const at = new vscode.Position(position.line, position.character);
  const found = await vscode.commands.executeCommand<(vscode.Location | vscode.LocationLink)[]>(commands[method], vscode.Uri.parse(uri), at);
  return found.map((place) => {
    const [target, { start }] = "targetUri" in place ? [place.targetUri, place.targetSelectionRange ?? place.targetRange] : [place.uri, place.range];
    const name = { line: start.line, character: start.character };
    return { uri: target.toString(), range: { start: name, end: name } };
  });
}
