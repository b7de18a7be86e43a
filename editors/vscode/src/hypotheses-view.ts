// The Hypotheses view: questions, their findings, and each finding's rivals.
import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import { cursorAt, toLocation } from "./locations";
import type { Group, Level, Marker, Rival, State } from "./protocol";
import { addressOf, counted, nameOf, plain, shortAddress } from "./text";

export const viewId = "isolate.hypotheses";

function icon(name: string, color: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(name, new vscode.ThemeColor(color));
}

const stateIcons: Record<State, vscode.ThemeIcon> = {
  hypothesis: icon("question", "editorInfo.foreground"),
  confirmed: icon("pass", "testing.iconPassed"),
  rejected: icon("circle-slash", "disabledForeground"),
  stale: icon("history", "editorWarning.foreground"),
};

const severityIcons: Record<Level, vscode.ThemeIcon> = {
  high: icon("error", "editorError.foreground"),
  medium: icon("warning", "editorWarning.foreground"),
  low: icon("info", "editorInfo.foreground"),
};

/** Labels and tooltips are strings, never Markdown, so nothing in them is live. */
export class Row extends vscode.TreeItem {
  constructor(id: string, label: string, readonly children: Row[] = [], readonly marker?: Marker) {
    super(label);
    this.id = id;
  }
}

function groupRow({ job, question, markers }: Group): Row {
  const id = `${job}:${question}`;
  const row = new Row(id, plain(question), markers.map((marker) => findingRow(id, marker)));
  row.collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
  row.iconPath = new vscode.ThemeIcon(job === "review" ? "checklist" : "search");
  row.tooltip = `${plain(question)}\n${counted(markers.length, "finding")}`;
  return row;
}

function findingRow(parent: string, marker: Marker): Row {
  const id = `${parent}/${marker.focus.uri}/${marker.id}`;
  const rivals = (marker.rivals ?? []).map((rival, at) => rivalRow(`${id}/${at}`, rival));
  const row = new Row(id, marker.severity ? plain(marker.why) : nameOf(marker), rivals, marker);
  const unchecked = marker.state === "hypothesis";
  row.collapsibleState = rivals.length > 0 ? vscode.TreeItemCollapsibleState.Collapsed : vscode.TreeItemCollapsibleState.None;
  row.iconPath = unchecked && marker.severity ? severityIcons[marker.severity] : stateIcons[marker.state];
  const standing = unchecked ? marker.challenge : marker.state;
  row.description = [standing, shortAddress(marker), rivals.length > 0 && counted(rivals.length, "rival")].filter(Boolean).join(" · ");
  row.tooltip = tooltipOf(marker);
  row.accessibilityInformation = { label: `${marker.state}: ${nameOf(marker)}, ${addressOf(marker)}. ${plain(marker.why)}` };
  row.contextValue = `finding.${marker.state}`;
  row.command = open(marker.focus);
  return row;
}

function tooltipOf(marker: Marker): string {
  const grade = marker.severity ? `${marker.severity} severity` : `${marker.confidence} confidence`;
  return [`${addressOf(marker)} · ${marker.state} · ${grade}`, marker.signature, marker.why, marker.note, marker.check && `Check: ${marker.check}`]
    .flatMap((line) => (line ? [plain(line)] : []))
    .join("\n");
}

function rivalRow(id: string, rival: Rival): Row {
  const row = new Row(id, nameOf(rival));
  row.iconPath = new vscode.ThemeIcon("arrow-swap");
  row.description = `${plain(rival.relation)} · ${shortAddress(rival)}`;
  row.tooltip = `${addressOf(rival)} · rival: ${plain(rival.relation)}`;
  row.command = open(rival.location);
  return row;
}

function open(location: Location): vscode.Command {
  return { title: "Open", command: "vscode.open", arguments: [toLocation(location).uri, { selection: cursorAt(location) }] };
}

export function createHypothesesView(onDidChange: vscode.Event<Group[]>): vscode.Disposable {
  let rows: Row[] = [];
  const changed = new vscode.EventEmitter<undefined>();
  const view = vscode.window.createTreeView<Row>(viewId, {
    treeDataProvider: { onDidChangeTreeData: changed.event, getTreeItem: (row) => row, getChildren: (row) => row?.children ?? rows },
  });
  const listener = onDidChange((groups) => {
    rows = groups.map(groupRow);
    const value = groups.flatMap((group) => group.markers).filter(({ state }) => state === "hypothesis" || state === "stale").length;
    view.badge = { value, tooltip: `${counted(value, "finding")} to check` };
    changed.fire(undefined);
  });
  return vscode.Disposable.from(listener, view, changed);
}
