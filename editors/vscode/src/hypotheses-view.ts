// The Hypotheses view: questions, their findings, and each finding's rivals.
import * as vscode from "vscode";
import { opening } from "./locations";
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

export const guessIcon = icon("question", "disabledForeground");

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

/** The kind is what the rows' menus go by. */
export function groupRow({ job, question, markers }: Group, kind: "finding" | "rejected"): Row {
  const id = `${job}:${question}`;
  const row = new Row(id, plain(question), markers.map((marker) => findingRow(id, marker, kind)));
  row.collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
  row.iconPath = new vscode.ThemeIcon(job === "review" ? "checklist" : "search");
  row.tooltip = `${plain(question)}\n${counted(markers.length, "finding")}`;
  return row;
}

/** A narrow view cuts a row's end, so the place comes first, and a fault's severity before its long reason. */
function findingRow(parent: string, marker: Marker, kind: string): Row {
  const id = `${parent}/${marker.focus.uri}/${marker.id}`;
  const rivals = kind === "finding" ? (marker.rivals ?? []).map((rival, at) => rivalRow(`${id}/${at}`, rival)) : [];
  const row = new Row(id, marker.severity ? shortAddress(marker) : `${marker.step ? `${marker.step}. ` : ""}${nameOf(marker)}`, rivals, marker);
  const details = marker.severity
    ? [marker.severity, standingOf(marker), plain(marker.why)]
    : [shortAddress(marker), standingOf(marker), rivals.length > 0 && counted(rivals.length, "alternative")];
  row.collapsibleState = rivals.length > 0 ? vscode.TreeItemCollapsibleState.Collapsed : vscode.TreeItemCollapsibleState.None;
  row.iconPath = iconOf(marker);
  row.description = details.filter(Boolean).join(" · ");
  row.tooltip = tooltipOf(marker);
  row.accessibilityInformation = { label: `${marker.state}: ${nameOf(marker)}, ${addressOf(marker)}. ${plain(marker.why)}` };
  row.contextValue = `${kind}.${marker.state}`;
  row.command = opening(marker.focus);
  return row;
}

function iconOf({ state, severity, link, confidence }: Marker): vscode.ThemeIcon {
  if (state !== "hypothesis") {
    return stateIcons[state];
  }
  if (link) {
    return link === "unverified" ? icon("debug-disconnect", "editorWarning.foreground") : icon("arrow-down", "editorInfo.foreground");
  }
  return severity ? severityIcons[severity] : confidence === "low" ? guessIcon : stateIcons.hypothesis;
}

/** Every fault on show has been double-checked, so there only the lack of that is news. */
function standingOf({ state, challenge, severity, confidence, link }: Marker): string | false {
  if (state !== "hypothesis") {
    return state !== "rejected" && state;
  }
  if (link === "unverified") {
    return link;
  }
  if (challenge && !(severity && challenge === "held")) {
    return { held: "double-checked", refuted: "disproved", untested: "not double-checked" }[challenge];
  }
  return !severity && confidence === "low" && "weak guess";
}

function tooltipOf(marker: Marker): string {
  const grade = marker.severity ? `${marker.severity} severity` : `${marker.confidence} confidence`;
  return [`${addressOf(marker)} · ${marker.state} · ${grade}`, marker.signature, marker.why, marker.note, marker.check && `Check: ${marker.check}`]
    .flatMap((line) => (line ? [plain(line)] : []))
    .join("\n");
}

function rivalRow(id: string, rival: Rival): Row {
  const row = new Row(id, nameOf(rival));
  const relation = plain(rival.relation.replaceAll("_", " "));
  row.iconPath = new vscode.ThemeIcon("arrow-swap");
  row.description = `${shortAddress(rival)} · ${relation}`;
  row.tooltip = `${addressOf(rival)} · ${relation}\nOther code that could be the one that really applies.`;
  row.command = opening(rival.location);
  return row;
}

export function createHypothesesView(onDidChange: vscode.Event<Group[]>): vscode.Disposable {
  let rows: Row[] = [];
  const changed = new vscode.EventEmitter<undefined>();
  const view = vscode.window.createTreeView<Row>(viewId, {
    treeDataProvider: { onDidChangeTreeData: changed.event, getTreeItem: (row) => row, getChildren: (row) => row?.children ?? rows },
  });
  const listener = onDidChange((groups) => {
    rows = groups.map((group) => groupRow(group, "finding"));
    const value = groups.flatMap((group) => group.markers).filter(({ state }) => state === "hypothesis" || state === "stale").length;
    view.badge = { value, tooltip: `${counted(value, "finding")} to check` };
    changed.fire(undefined);
  });
  return vscode.Disposable.from(listener, view, changed);
}
