// The chat view, and the tools of the editor's own agent. It goes on in the
// window of pages.mjs, which has made a map. chat_test.go checks what the model saw.
import assert from "node:assert/strict";
import { assertStaysText } from "./workbench.mjs";

export function chatKeys({ name, question }) {
  return [
    // VS Code calls no participant until its own picker has a model. This one is never asked.
    { key: "f7", command: "workbench.action.chat.open", args: { modelSelector: { vendor: "scripted", id: "refusing" } } },
    { key: "f8", command: "scripted.callTool", args: { pattern: "^isolate_find$", input: { query: name } } },
    { key: "f9", command: "scripted.callTool", args: { pattern: "^mcp_.*find$", input: { query: `${question}, asked over MCP`, depth: "deep" } } },
  ];
}

export async function holdChat(w, given) {
  await w.step("a chat turn, with a selection and an attached result", async () => {
    await w.run("Isolate: Set API Key");
    await w.answer("API key", given.key);
    await w.notification("is stored");
    await w.run("Notifications: Clear All Notifications");
    await w.run("View: Close Editors in Other Groups");
    await w.open(given.caller, 3);
    await w.keyboard.press("Shift+End");
    await w.insist(() => w.keyboard.press("F7"), w.all(".interactive-input-part", "The refusing model"));
    await w.run("Isolate: Attach a Result");
    await w.type("Attach a result", "Map of the workspace");
    await w.pick("Map of the workspace");
    await w.see(".interactive-input-part", "@isolate");
    const reply = await w.chat("why does it wait?", "Attached map", given.fault, "It doubles in vec![1]");
    await assertStaysText(reply);
    await reply.locator(".chat-inline-anchor-widget").click();
    await w.cursorIn(given.target, given.targetLine);
  });

  await w.step("the cache explorer follows the chat", async () => {
    await w.chat("/cache", "cache explorer");
    await w.webview.getByText("The prefix never broke.").waitFor();
    await w.chat("and the <b>limit</b>?", "I think");
    await w.webview.getByRole("rowheader", { name: "2. and the <b>limit</b>?" }).waitFor();
    assert.equal(await w.webview.locator(".bar .reused").count(), 1);
  });

  await w.step("a compaction's note is edited, and starts the next conversation", async () => {
    await w.chat("/compact", "starts from that note");
    await (await w.code("Cap it.")).click();
    await w.keyboard.press("Control+End");
    await w.keyboard.insertText("- Edited.");
    await w.see(".tab.dirty");
    await w.keyboard.press("Control+s");
    await w.gone(".tab.dirty");
    await w.chat("what now?", "I think");
  });

  await w.step("the editor's agent has our tools, and our MCP server", async () => {
    await w.keyboard.press("F8");
    await w.notification("isolate_find said: Hypothesis", `${given.target}:${given.targetLine}`);
    // The chat's first message started the server.
    await w.insist(() => w.keyboard.press("F9"), w.all(".notification-list-item", "mcp_isolate_find said: Hypothesis", given.why));
  });
}
