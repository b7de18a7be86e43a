// The participant @isolate. It passes on what was typed; the server holds the conversation.
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { Attachments } from "./attachments";
import type { CacheView } from "./cache-view";
import { chatHistoryRequest, type ChatParams, chatRequest, type Thread } from "./chat-protocol";
import { Reply } from "./chat-reply";
import { editorInView } from "./locations";
import { commandsOf, isCancellation, reporting } from "./messages";
import type { Server } from "./server";
import { messageOf } from "./text";
import { requireTrust } from "./trust";

interface Outcome extends vscode.ChatResult {
  metadata?: { thread?: Thread };
}

export class Chat {
  constructor(private readonly server: Server, private readonly attachments: Attachments, private readonly cacheView: CacheView) {}

  /** Some editors built on VS Code leave the chat API out. */
  register(): vscode.Disposable {
    const participant = (vscode as { chat?: Partial<typeof vscode.chat> }).chat?.createChatParticipant?.("isolate.chat", this.respond);
    if (!participant) {
      return vscode.Disposable.from();
    }
    participant.iconPath = new vscode.ThemeIcon("telescope");
    return vscode.Disposable.from(participant);
  }

  /** Each chat in the view keeps its conversation's name in its own replies, and so across restarts. */
  private readonly respond: vscode.ChatRequestHandler = async (request, { history }, stream, cancel): Promise<Outcome> => {
    const earlier = history.map((turn) => (turn instanceof vscode.ChatResponseTurn ? (turn.result as Outcome).metadata?.thread : undefined));
    const reply = new Reply(stream, earlier.findLast(Boolean));
    let errorDetails: vscode.ChatErrorDetails | undefined;
    try {
      requireTrust("the chat");
      await this.send(request, reply, cancel);
    } catch (error) {
      if (!isCancellation(error)) {
        errorDetails = { message: reply.inert(messageOf(error)) };
        commandsOf(error).forEach((remedy) => stream.button(remedy));
      }
    }
    void reporting(() => reply.thread && this.cacheView.follow(reply.thread, reply.explored));
    return { metadata: { thread: reply.thread }, errorDetails };
  };

  private async send(request: vscode.ChatRequest, reply: Reply, cancel: vscode.CancellationToken): Promise<void> {
    const text = request.command ? `/${request.command} ${request.prompt}` : request.prompt;
    await confirmCommand(text);
    const client = await this.server.ready();
    const { uri, range } = subjectOf(request, reply);
    const params: ChatParams = {
      ...reply.thread, text, token: randomUUID(), attach: this.attachments.take(),
      uri: uri?.toString(), range: range && client.code2ProtocolConverter.asRange(range),
    };
    const listening = this.server.onChatEvent((event) => event.token === params.token && reply.show(event));
    try {
      reply.thread = await client.sendRequest(chatRequest, params, cancel);
    } finally {
      listening.dispose();
    }
    if (request.command === "resume") {
      (await client.sendRequest(chatHistoryRequest, reply.thread)).events.forEach((event) => reply.show(event));
    }
  }
}

/** A link or a task can submit a chat message, so the user sees a command before it runs. */
async function confirmCommand(text: string): Promise<void> {
  const line = /^\P{L}*\/run\b(.+)/isu.exec(text)?.[1]?.trim();
  if (line && !(await vscode.window.showWarningMessage("Run this command in the workspace folder?", { modal: true, detail: line }, "Run"))) {
    throw new Error("the command was not run.");
  }
}

/** The first file or selection that is attached to the message, else the one in view. */
function subjectOf({ references, command }: vscode.ChatRequest, reply: Reply): Partial<vscode.Location> {
  // VS Code adds instruction files by itself. The server reads the conventions on its own.
  const attached = references.filter(({ id }) => !/^vscode\.(instructions|prompt|customizations)\b/.test(id));
  const places = attached.map(({ id, value }): Partial<vscode.Location> => {
    if (value instanceof vscode.Location) {
      return id === "vscode.implicit.viewport" ? { uri: value.uri } : value;
    }
    return value instanceof vscode.Uri ? { uri: value } : {};
  });
  const inView = editorInView();
  // A note, say, is no part of the workspace.
  const editor = inView && vscode.workspace.workspaceFolders && !vscode.workspace.getWorkspaceFolder(inView.document.uri) ? undefined : inView;
  const chosen = places.find(({ uri }) => uri?.scheme === "file");
  const { uri, range } = chosen ?? { uri: editor?.document.uri, range: editor?.selection };
  if (places.some((place) => place.uri?.toString() !== uri?.toString())) {
    reply.notice("Only one file or selection goes with a message. Name any others in its text, and they are looked up.");
  }
  const selection = range?.isEmpty ? undefined : range;
  if (uri && (!command || command === "aside")) {
    reply.stream.reference(selection ? new vscode.Location(uri, selection) : uri);
  }
  return { uri, range: selection };
}
