// The jobs that end in a page, saving one as a note, and then the chat.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chatKeys, holdChat } from "./chat.mjs";
import { withWindow } from "./code-server.mjs";
import { mapKey, showMap } from "./map.mjs";
import { assertStaysText } from "./workbench.mjs";
import { askPeers, writeFiles } from "./peers.mjs";
import { walkTheCode } from "./walk.mjs";

const given = JSON.parse(process.argv[2]);
const keybindings = [{ key: "f6", command: "isolate.run", args: { line: "touch not-typed" } }, mapKey, ...chatKeys(given)];
writeFileSync(join(given.root, "briefs.txt"), "how does the pause grow?\n{broken\n");
writeFiles(given);

await withWindow({ ...given, keybindings, settings: { "chat.disableAIFeatures": false } }, async (w) => {
  await showMap(w, given);

  await w.step("an agent answers, and the answer is saved", async () => {
    await w.open("queue.js");
    await w.run("Isolate: Ask an Agent");
    await w.pick("timing");
    await w.answer("Ask a question", given.question);
    await w.webview.locator("p strong", { hasText: "fault" }).waitFor();
    await assertStaysText(w.webview.locator("main"), { linksTo: "isolate.open" });
    await w.follow(w.webview.locator("p").getByRole("link", { name: `${given.caller}:3` }), given.caller, 3);
    await w.columns(given.caller, "Answer");
    await w.run("Isolate: Save the Last Result");
    await w.answer("Save the last result", "notes/pause.md");
    await w.notification("saved notes/pause.md");
    assert.match(readFileSync(join(given.root, "notes", "pause.md"), "utf8"), /One .*fault/);
  });

  await w.step("a fleet asks each line", async () => {
    await w.open("briefs.txt");
    await w.run("Isolate: Ask Each Line");
    await w.webview.getByRole("heading", { name: "Line 1: how does the pause grow?" }).waitFor();
    await w.webview.getByText("Error: line 2").waitFor();
  });

  await w.step("only a typed command runs", async () => {
    await w.keyboard.press("F6");
    await w.answer("Run a command", "sh -c 'echo queue.js:3: broken, as is [urgent.js:5]; exit 3'");
    await w.code("Failed with status 3");
    await (await w.see(".detected-link", "urgent.js:5")).click({ modifiers: ["Control"] });
    await w.cursorIn("urgent.js", 5);
    await w.columns("urgent.js", "Failed command");
    await (await w.see(".detected-link", /\.log$/)).click({ modifiers: ["Control"] });
    await w.columns(".log", "Failed command");
    await w.picture("log");
    await w.run("Isolate: Run a Command");
    await w.answer("Run a command", "git status");
    await w.notification("Passed: git status");
    assert.ok(!existsSync(join(given.root, "not-typed")));
  });

  await walkTheCode(w, given);
  await holdChat(w, given);
  await askPeers(w);
});
