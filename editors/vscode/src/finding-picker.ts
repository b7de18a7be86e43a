// Works out which finding a command is about.
import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import { Row } from "./hypotheses-view";
import { toLocation } from "./locations";
import { command, notify } from "./messages";
import type { Group } from "./protocol";
import { addressOf, nameOf, plain } from "./text";

/** A row of the view or a lens names one. From the palette it is the one at the cursor, else the user's choice. */
export async function findingFor(argument: unknown, groups: Group[]): Promise<string | undefined> {
  if (argument instanceof Row) {
    return argument.marker?.id;
  }
  if (argument instanceof Object && "id" in argument) {
    return String(argument.id);
  }
  const all = groups.flatMap(({ question, markers }) =>
    markers.map((marker) => ({ label: nameOf(marker), description: `${marker.state} · ${addressOf(marker)}`, detail: plain(`${question}: ${marker.why}`), marker })),
  );
  if (all.length === 0) {
    notify("info", "there are no findings yet.", { "Find…": command("isolate.find") });
    return undefined;
  }
  const markedHere = all.filter(({ marker }) => holdsCursor(marker.focus));
  const here = markedHere.length > 0 ? markedHere : all.filter(({ marker }) => holdsCursor(marker.location));
  const chosen = here.length === 1 ? here[0] : await vscode.window.showQuickPick(here.length > 0 ? here : all, { placeHolder: "Which finding?", matchOnDescription: true });
  return chosen?.marker.id;
}

function holdsCursor(location: Location): boolean {
  const editor = vscode.window.activeTextEditor;
  const { uri, range } = toLocation(location);
  return editor?.document.uri.toString() === uri.toString() && range.start.line <= editor.selection.active.line && editor.selection.active.line <= range.end.line;
}
