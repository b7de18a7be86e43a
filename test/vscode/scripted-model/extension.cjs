// Three models: one searches and reports what the search showed it, one refuses, and one never answers.
const vscode = require("vscode");

const models = ["searching", "refusing", "silent"].map((id) => ({
  id, name: `The ${id} model`, family: id, version: "1", maxInputTokens: 64000, maxOutputTokens: 4000, isUserSelectable: true, capabilities: { toolCalling: true },
}));

/** It can only find the quote if its tools, its call and the call's result all made the round trip. */
function nextCall(messages, tools) {
  if (!tools.some(({ name, inputSchema }) => name === "read" && inputSchema.properties.path)) {
    throw new Error("the tools did not arrive");
  }
  const parts = messages.flatMap((message) => message.content);
  const call = parts.find((part) => part instanceof vscode.LanguageModelToolCallPart);
  if (!call) {
    return new vscode.LanguageModelToolCallPart("first", "read", { path: "queue.js" });
  }
  const result = parts.find((part) => part instanceof vscode.LanguageModelToolResultPart && part.callId === call.callId);
  const [quote] = /this\.jobs.*;/.exec(result.content[0].value);
  const findings = [{ path: call.input.path, quote, why: "Read by the editor's model." }];
  return new vscode.LanguageModelToolCallPart("second", "report", { answer: "The queue does.", findings });
}

async function provideLanguageModelChatResponse({ id }, messages, { tools }, progress, token) {
  if (id === "refusing") {
    throw vscode.LanguageModelError.Blocked("No requests are left. [run](command:isolate.clear) $(bug) <b>bold</b>");
  }
  if (id === "silent") {
    vscode.window.showInformationMessage("The silent model was asked.");
    return new Promise((resolve) => token.onCancellationRequested(resolve));
  }
  progress.report(new vscode.LanguageModelTextPart("Looking."));
  progress.report(nextCall(messages, tools));
}

/** Plays the editor's agent, with the first tool whose name matches. */
async function callTool({ pattern, input }) {
  const tool = vscode.lm.tools.find(({ name }) => new RegExp(pattern).test(name));
  if (tool) {
    const { content } = await vscode.lm.invokeTool(tool.name, { input });
    vscode.window.showInformationMessage(`${tool.name} said: ${content[0].value}`);
  }
}

exports.activate = () => {
  vscode.commands.registerCommand("scripted.callTool", callTool);
  vscode.lm.registerLanguageModelChatProvider("scripted", {
    provideLanguageModelChatInformation: () => models,
    provideLanguageModelChatResponse,
    provideTokenCount: async () => 1,
  });
};
