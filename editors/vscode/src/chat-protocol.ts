// The chat's part of the server's additions to LSP.
import { NotificationType, type Range, RequestType } from "vscode-languageclient";
import type { Answer, Page } from "./protocol";

/** How the server knows a conversation. */
export interface Thread {
  name: string;
  folder: string;
}

export interface ChatParams extends Partial<Thread> {
  text: string;
  token: string;
  uri?: string;
  range?: Range;
  attach: number[];
}

export interface Turn {
  number: number;
  title: string;
  reused: number;
  new: number;
  kept_out: number;
  /** The provider's own count, if it gave one. */
  cached: number | null;
  break: { where: string; why: string } | null;
}

export interface Exploration {
  name: string;
  context_tokens: number;
  window_tokens: number;
  turns: Turn[];
}

export type ChatEvent = { token?: string; text: string } & (
  | { kind: "text" | "progress" | "notice" | "listing" | "typed" | "cache" }
  | ({ kind: "opened" } & Thread)
  | { kind: "switched"; name: string }
  | { kind: "note"; uri: string }
  | ({ kind: "result"; page?: Page } & Pick<Answer, "result" | "receipt"> & Partial<Pick<Answer, "markers">>)
);

export interface Threads {
  folder: string;
  /** Where the conversations are kept. */
  store: string;
  conversations: { name: string; title: string; turns: number; problem?: string }[];
}

export const chatRequest = new RequestType<ChatParams, Thread, void>("isolate/chat");
export const listChatsRequest = new RequestType<{ uri?: string; folder?: string }, Threads, void>("isolate/listChats");
export const chatHistoryRequest = new RequestType<Thread, { events: ChatEvent[] }, void>("isolate/chatHistory");
export const chatCacheRequest = new RequestType<Thread, { cache: Exploration }, void>("isolate/chatCache");
export const chatEvent = new NotificationType<ChatEvent>("isolate/chatEvent");
