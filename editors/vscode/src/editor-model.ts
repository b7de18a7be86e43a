// Lets the server's subagents and chat run on one of the editor's own language models.
import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient";
import type { Completion, Conversation, Message } from "./protocol";
import { userSetting } from "./settings";
import { messageOf } from "./text";

const chooseAnother = "Choose another model.";

const remedies: Record<string, string> = {
  NoPermissions: "Allow isolate-ls to use it, in the Accounts menu under Manage Language Model Access.",
  Blocked: `Its quota may be used up. ${chooseAnother}`,
  NotFound: chooseAnother,
};

export function keyOf(model: vscode.LanguageModelChat): string {
  return `${model.vendor}/${model.id}`;
}

async function lookUp(key: string): Promise<vscode.LanguageModelChat | undefined> {
  const models = await vscode.lm.selectChatModels({ vendor: key.split("/")[0] });
  return models.find((model) => keyOf(model) === key);
}

/** It is named even while unavailable, so that code never goes to another model instead. */
export async function describeEditorModel(): Promise<{ name: string; context_tokens?: number } | undefined> {
  const name = userSetting("editor_model");
  const model = name ? await lookUp(name).catch(() => undefined) : undefined;
  return name ? { name, context_tokens: model?.maxInputTokens } : undefined;
}

export async function complete(conversation: Conversation, token: vscode.CancellationToken, onText: (text: string) => unknown): Promise<Completion> {
  const name = userSetting("editor_model");
  const model = name && vscode.workspace.isTrusted ? await lookUp(name) : undefined;
  if (!model) {
    throw new ResponseError(LSPErrorCodes.RequestFailed, `the editor has no model ${name}. ${chooseAnother}`);
  }
  try {
    const response = await model.sendRequest(messagesOf(conversation), optionsFor(conversation), token);
    return await collect(response, token, onText);
  } catch (error) {
    const remedy = error instanceof vscode.LanguageModelError ? remedies[error.code] : undefined;
    throw new ResponseError(LSPErrorCodes.RequestFailed, `${model.name}: ${messageOf(error)} ${remedy ?? ""}`.trim());
  }
}

function optionsFor({ tools }: Conversation): vscode.LanguageModelChatRequestOptions {
  return {
    justification: "isolate-ls sends it parts of this workspace's code, to search and review them when you ask.",
    tools: tools?.map(({ name, description, schema }) => ({ name, description, inputSchema: schema })),
  };
}

/** The editor's API has no system role, so the system prompt is the first user message. */
function messagesOf({ system, messages }: Conversation): vscode.LanguageModelChatMessage[] {
  return [vscode.LanguageModelChatMessage.User(system), ...messages.map(convert)];
}

function convert({ role, text, tool_calls, tool_call_id }: Message): vscode.LanguageModelChatMessage {
  const words = text ? [new vscode.LanguageModelTextPart(text)] : [];
  switch (role) {
    case "user":
      return vscode.LanguageModelChatMessage.User(words);
    case "tool":
      return vscode.LanguageModelChatMessage.User([new vscode.LanguageModelToolResultPart(tool_call_id ?? "", words)]);
    case "assistant": {
      const calls = (tool_calls ?? []).map((call) => new vscode.LanguageModelToolCallPart(call.id, call.name, call.arguments));
      return vscode.LanguageModelChatMessage.Assistant([...words, ...calls]);
    }
  }
}

async function collect(response: vscode.LanguageModelChatResponse, token: vscode.CancellationToken, onText: (text: string) => unknown): Promise<Completion> {
  const completion: Completion = { text: "", tool_calls: [] };
  for await (const part of response.stream) {
    if (token.isCancellationRequested) {
      break;
    }
    if (part instanceof vscode.LanguageModelTextPart) {
      completion.text += part.value;
      await onText(part.value);
    } else if (part instanceof vscode.LanguageModelToolCallPart) {
      completion.tool_calls.push({ id: part.callId, name: part.name, arguments: part.input });
    }
  }
  return completion;
}
