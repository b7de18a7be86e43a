// The jobs that end in a page, saving one as a note, and then the chat.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chatKeys, holdChat } from "./chat.mjs";
import { withWindow } from "./code-server.mjs";

const given = JSON.parse(process.argv[2]);
const keybindings = [{ key: "f6", command: "isolate.run", args: { line: "touch not-typed" } }, ...chatKeys(given)];
writeFileSync(join(given.root, "briefs.txt"), "how does the pause grow?\n{broken\n");

await withWindow({ ...given, keybindings, settings: { "chat.disableAIFeatures": false } }, async (w) => {
  await w.step("the code action opens a map", async () => {
    await w.status(/^\s*isolate\s*$/);
    await w.open(given.caller, 3);
    await w.codeAction("Map this module");
    await w.code("UrgentQueue");
    await w.see(".detected-link", "queue.js:");
  });

  await w.step("an agent answers, and the answer is saved", async () => {
    await w.run("Isolate: Ask an Agent");
    await w.pick("timing");
    await w.answer("Ask a question", given.question);
    await w.code("One fault.");
    await w.run("Isolate: Save the Last Result");
    await w.answer("Save the last result", "notes/pause.md");
    await w.notification("saved notes/pause.md");
    assert.match(readFileSync(join(given.root, "notes", "pause.md"), "utf8"), /One fault/);
  });

  await w.step("a fleet asks each line", async () => {
    await w.open("briefs.txt");
    await w.run("Isolate: Ask Each Line");
    await w.code("Line 1: how does the pause grow?");
    await w.code("Error: line 2");
  });

  await w.step("only a typed command runs", async () => {
    await w.keyboard.press("F6");
    await w.answer("Run a command", "sh -c 'echo queue.js:3: broken; exit 3'");
    await w.code("Failed with status 3");
    await w.run("Isolate: Run a Command");
    await w.answer("Run a command", "git status");
    await w.notification("Passed: git status");
    assert.ok(!existsSync(join(given.root, "not-typed")));
  });

  await holdChat(w, given);
});
