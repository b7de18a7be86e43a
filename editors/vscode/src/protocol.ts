// The server's additions to LSP, as far as the extension reads them.
// docs/protocol.md describes them in full.
import { type Command, type Location, NotificationType, type Position, type Range, RequestType, RequestType0, type ShowMessageParams, type TextEdit } from "vscode-languageclient";

export type State = "hypothesis" | "confirmed" | "rejected" | "stale";
export type Level = "high" | "medium" | "low";

export interface Place {
  path: string;
  start_line: number;
  symbol: string;
  location: Location;
}

export interface Rival extends Place {
  relation: string;
}

export interface Marker extends Place {
  id: string;
  state: State;
  confidence: Level;
  severity?: Level;
  /** How a second subagent's attempt to refute it ended. */
  challenge?: "held" | "refuted" | "untested";
  /** Its place in a trace, and how it follows from the step before. */
  step?: number;
  link?: "call" | "dispatch" | "unverified";
  signature: string;
  why: string;
  check: string;
  note?: string;
  focus: Location;
  rivals: Rival[] | null;
  callers?: Place[];
}

export interface Group {
  job: string;
  question: string;
  markers: Marker[];
}

export interface Receipt {
  reason: string;
  cached: boolean;
  elapsed_ms: number;
  read_tokens: number;
  returned_tokens: number;
  model: object | null;
  sent: string[] | null;
  semantic: { covered: number; total: number } | null;
}

export interface Answer {
  /** What the chat attaches it by. */
  id: number;
  title: string;
  result: { status: "found" | "not_found" | "partial"; answer: string; receipt: Receipt; map?: Structure; outside?: object };
  markers: Marker[];
  /** Where the editor's own server found a name from outside the workspace. */
  outside_location?: Location;
  receipt: string;
  page?: Page;
}

export interface Finished extends Answer {
  job: string;
  question: string;
  /** It came soon and the user has not typed since, so it may move the cursor. */
  prompt: boolean;
  /** How many of the markers are more than weak guesses. */
  leading: number;
  /** The one message about a job that was cut short. */
  problem?: Notice;
}

export interface Notice extends ShowMessageParams {
  commands?: Command[];
}

export interface Page {
  text: string;
  markdown?: string;
  links: { label: string; location: Location; command?: Command }[];
  root: string;
}

export interface MapItem {
  name: string;
  path: string;
  line: number;
}

export interface MapNode {
  name: string;
  /** Set for a part of a file, whose name then ends in its line. */
  title?: string;
  lines: number;
  size: string;
  about: string;
  imports: { part: string; files: number; indirect?: boolean }[];
  items: MapItem[];
}

export interface Structure {
  whole: MapNode;
  parts: MapNode[];
  left_out: string[];
  notes: string[];
}

export interface WalkParams {
  uri?: string;
  position?: Position;
  target?: string;
  branch?: string;
}

export interface WalkRow {
  label: string;
  detail?: string;
  text?: string;
  branch?: string;
  guess?: boolean;
  location?: Location;
  command?: Command;
  rows?: WalkRow[];
  next?: WalkParams;
  from?: WalkParams;
}

export interface WalkStep {
  title: string;
  rows: WalkRow[];
}

export interface Fix {
  uri: string;
  version: number;
  edit: TextEdit;
  why: string;
}

export interface Agents {
  agents: { name: string; description: string; source: string }[];
  problems: string[];
}

export interface Check {
  marker: Marker;
  text: string;
}

export interface Status {
  version: string;
  folders: { root: string; model?: string; warnings: string[] | null; error?: string }[];
}

export interface FindParams {
  query: string;
  depth?: string;
  top?: number;
  stakes?: "low" | "high";
  uri?: string;
  /** Where in that file the query was taken from. */
  range?: Range;
  preview?: true;
}

export interface PeerParams {
  method: "definition" | "implementation" | "references";
  uri: string;
  position: Position;
}

export interface ReviewParams {
  uri?: string;
  range?: Range;
}

export interface ToolCall {
  id: string;
  name: string;
  arguments: object;
}

export interface Message {
  role: "user" | "assistant" | "tool";
  text?: string;
  tool_calls?: ToolCall[];
  tool_call_id?: string;
}

export interface Conversation {
  system: string;
  messages: Message[];
  tools?: { name: string; description: string; schema: object }[] | null;
  /** Set when a person is waiting for the text. */
  stream?: number | string;
}

export interface Completion {
  text: string;
  tool_calls: ToolCall[];
}

export const findRequest = new RequestType<FindParams, Answer, void>("isolate/find");
export const mapRequest = new RequestType<{ uri: string; path: string; budget: number; depth: "index"; preview: true }, Answer, void>("isolate/map");
export const rejectedRequest = new RequestType0<{ groups: Group[] }, void>("isolate/rejected");
export const tryModelRequest = new RequestType<{ uri?: string }, { model: string; problem?: Notice }, void>("isolate/tryModel");
export const walkRequest = new RequestType<WalkParams, WalkStep, void>("isolate/walk");
export const checkRequest = new RequestType<{ id: string }, Check, void>("isolate/check");
export const agentsRequest = new RequestType<{ uri?: string }, Agents, void>("isolate/agents");
export const statusRequest = new RequestType0<Status, void>("isolate/status");
export const completeRequest = new RequestType<Conversation, Completion, void>("isolate/complete");
export const peerRequest = new RequestType<PeerParams, Location[], void>("isolate/peer");
export const toolRequest = new RequestType<{ name: string; arguments: object; uri?: string; folder?: string }, { text: string; folder: string }, void>("isolate/tool");
export const completeText = new NotificationType<{ stream: number | string; text: string }>("isolate/completeText");
export const didChangeHypotheses = new NotificationType<{ groups: Group[] }>("isolate/didChangeHypotheses");
export const didFinish = new NotificationType<Finished>("isolate/didFinish");
