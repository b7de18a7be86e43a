// A user's first hour: find, choose a model, judge what came back, and review.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { withWindow } from "./code-server.mjs";
import { assertFits, assertStaysText, until } from "./workbench.mjs";

const given = JSON.parse(process.argv[2]);
const findTitle = "Find where something is implemented";

await withWindow(given, async (w) => {
  await w.step("the extension starts its own server", async () => {
    await w.status(/^\s*isolate\s*$/);
    await w.run("View: Show Isolate");
    await w.see(".welcome-view-content", "spot-check");
  });

  await w.step("the quick pick previews, and Escape goes back", async () => {
    await w.open(given.caller, 3);
    await w.run("Isolate: Find Where Something");
    await w.type(findTitle, "next delay");
    await w.see(".quick-input-list .focused", given.name);
    await w.picks("Choose a model").waitFor();
    await w.code(given.quote);
    await w.picture("quick pick");
    await w.keyboard.press("Escape");
    await w.cursorIn(given.caller, 3);
    await w.gone(".tab", "back off");
  });

  await w.step("find from the palette, with Enter before the results", async () => {
    await w.run("Isolate: Find Where Something");
    await w.answer(findTitle, "Queue.drain");
    await w.cursorIn("queue.js", 2);
    await w.gutterMark("hypothesis");
    await w.status("no model used");
    await (await w.row("queue.js:2", "alternative")).locator(".monaco-tl-twistie").click();
    await (await w.row("urgent.js:4")).click();
    await w.cursorIn("urgent.js", 4);
  });

  await w.step("a question among the workspace symbols", async () => {
    await w.quickOpen("#?the-delay-that-comes-next", new RegExp(`1\\. ${given.name}`));
    await w.picture("symbols");
    await w.pick(/1\. /);
    await w.cursorIn(given.target, given.targetLine);
  });

  await w.step("a review with no model offers to choose one", async () => {
    await w.run("Isolate: Review This Module (File)");
    await w.notification("a review needs a model", "Choose Model…");
  });

  await w.step("a name has a bulb, and a key that jumps to its one definition", async () => {
    await w.clearMessages();
    await w.open(given.caller, 3);
    const name = await w.see(".view-line span span", new RegExp(`^${given.name}$`));
    await name.click();
    await w.see('.monaco-editor [class*="light-bulb"], .monaco-editor [class*="lightbulb"]');
    await w.picture("bulb");
    await w.keyboard.press("Control+k");
    await w.keyboard.press("g");
    await w.followAnswer(given.target);
    await w.cursorIn(given.target, given.targetLine);
    assert.equal(await w.all(".peekview-widget").count(), 0);
  });

  const nameModel = async (endpoint, key) => {
    await w.pick("Another model");
    await w.answer(/^Model$/, "scripted");
    await w.answer("Endpoint", endpoint);
    await w.answer("API key", key);
  };

  await w.step("a wrong endpoint is found out at once, and a search says so once", async () => {
    await w.run("Isolate: Choose Model");
    await nameModel(given.refusingURL, "");
    await w.notification("the model does not work", "Choose Model…");
    await w.picture("wrong endpoint");
    await w.clearMessages();
    await w.run("Isolate: Find Where Something");
    await w.type(findTitle, "throw away pending work");
    await w.pick("sends code to scripted");
    const message = await w.notification("was cut short", "Choose Model…");
    assert.doesNotMatch(await message.innerText(), /ISOLATE_|doctor/);
    await w.run("Isolate: Show Status");
    await w.code("Files sent to the model: None.");
    assert.equal(await w.all(".notification-list-item .codicon-warning").count(), 1);
  });

  await w.step("its button chooses a model, whose key stays out of the settings", async () => {
    await w.run("View: Close Editors in Other Groups");
    await w.run("Notifications: Show Notifications");
    await w.press(await w.notification("was cut short"), "Choose Model…");
    await nameModel(given.modelURL, given.key);
    await w.notification("the model scripted works");
    assert.deepEqual(JSON.parse(w.readSettings()), { "isolate.model": "scripted", "isolate.base_url": given.modelURL });
    await w.clearMessages();
  });

  await w.step("Enter in a picker with no results asks no model", async () => {
    await w.run("Isolate: Find Where Something");
    await w.type(findTitle, given.unknown);
    await w.see(".quick-input-list .focused", "The index has nothing");
    await w.keyboard.press("Enter");
    await w.picture("no results");
    await w.picks("sends code to scripted").waitFor();
    await w.keyboard.press("Escape");
  });

  await w.step("find from a code action", async () => {
    await w.open(given.caller, 2, 10);
    await w.codeAction(given.question);
    await w.followAnswer(given.target);
    await w.cursorIn(given.target, given.targetLine);
    await w.lenses("eye Spot-check hypothesis", "check Confirm", "close Reject");
  });

  await w.step("a spot-check, then a confirmation", async () => {
    await w.inline(await w.row(given.name), "Spot-Check");
    await w.code(given.why);
    await w.code(`${given.caller}:3`);
    await w.picture("spot-check");
    await w.inline(await w.row(given.name), "Confirm");
    await w.row(given.name, "confirmed");
    await w.gutterMark("confirmed");
    await w.code("onfirmed");
  });

  await w.step("an edit makes it stale, and undo brings it back", async () => {
    await w.open(given.target, given.targetLine + 1, 27);
    await w.keyboard.type("0");
    await w.row(given.name, "stale");
    await w.gutterMark("stale");
    await w.picture("stale");
    await w.keyboard.press("Control+z");
    await w.row(given.name, "confirmed");
    await w.run("View: Close Editors in Other Groups");
  });

  await w.step("two findings on one line have a lens each", async () => {
    await w.run("Isolate: Find Where Something");
    await w.answer(findTitle, "next delay");
    await w.lenses('eye Spot-check "next delay"', 'eye Spot-check "wait longer after each…"');
  });

  await w.step("a deeper find opens its places in the peek view", async () => {
    await w.run("Isolate: Find Where Something");
    await w.type(findTitle, "throw away pending work");
    await w.pick("sends code to scripted");
    await w.followAnswer("urgent.js");
    await w.see(".peekview-widget .ref-tree", "queue.js", "urgent.js");
    await w.picture("peek");
    await w.keyboard.press("Escape");
    await w.cursorIn("urgent.js", 4);
  });

  await w.step("a lens rejects a finding", async () => {
    await w.row("UrgentQueue.drain", "urgent.js:4", "alternative");
    await (await w.lens("Reject")).click();
    await w.gone(".sidebar .monaco-list-row", "UrgentQueue.drain", "alternative");
  });

  await w.step("a rejection is undone, and another is taken back from the list", async () => {
    await w.press(await w.notification("rejected UrgentQueue.drain"), "Undo");
    await w.inline(await w.row("UrgentQueue.drain", "alternative"), "Reject");
    await w.gone(".sidebar .monaco-list-row", "UrgentQueue.drain", "alternative");
    await w.run("Isolate: Show Rejected Findings");
    const rejected = await w.see('.sidebar .monaco-list-row[aria-label^="rejected: UrgentQueue.drain"]');
    await rejected.hover();
    await w.picture("rejected");
    await w.inline(rejected, "Take Back the Verdict");
    await w.row("UrgentQueue.drain", "alternative");
    await w.see(".welcome-view-content", "left out of later answers");
  });

  await w.step("a running find can be cancelled", async () => {
    await w.run("Isolate: Find Where Something");
    await w.type(findTitle, given.endless);
    await w.pick("sends code to scripted");
    await w.status("Finding", given.endless);
    await until(() => existsSync(given.asked));
    await w.picture("progress");
    await w.inline(await w.see(".sidebar .pane-header", "Hypotheses"), "Cancel Running Jobs");
    await until(() => existsSync(given.abandoned));
    await w.gone(".statusbar-item", "Finding");
    await w.notification("cancelled: Finding");
  });

  await w.step("a review from the Explorer, whose text stays text", async () => {
    await w.run("View: Show Explorer");
    await w.contextMenu(await w.row("réseau"), "Review This Module (Folder)");
    const summary = await w.notification("1 finding");
    await w.picture("review");
    await w.press(summary, "Show Findings");
    const row = await w.row(given.fault);
    await assertFits(row, `back off.js:${given.targetLine + 1}`);
    await assertFits(row, "high");
    await assertStaysText(row);
    await assertStaysText(await w.hover(row, "high severity"));
  });

  await w.step("a review of my changes, and of a selection", async () => {
    await w.run("Isolate: Clear Hypotheses");
    await w.see(".welcome-view-content", "spot-check");
    await w.run("Isolate: Review My Changes");
    await w.row(given.fault);
    await w.picture("changes");
    await w.run("Isolate: Clear Hypotheses");
    await w.see(".welcome-view-content", "spot-check");
    await w.open(given.target, given.targetLine + 1, 3);
    await w.keyboard.press("Shift+End");
    await w.run("Isolate: Review Selection");
    await w.row(given.fault);
    await w.notification("Reviewed 1 line ");
  });

  await w.step("the status bar leads to the receipt", async () => {
    await (await w.status(/read \S+ tokens, returned/)).click();
    await w.code("Model: scripted");
    await w.code(`Files sent to the model: ${given.caller}`);
    await w.run("View: Close Editors in Other Groups");
  });

  await w.step("a module is the file or its folder, as the title says", async () => {
    await w.run("Isolate: Review This Module (Folder)");
    await w.see('.sidebar .monaco-list-row[aria-level="1"]', /réseau\/?\s*$/);
    await w.run("Isolate: Review This Module (File)");
    await w.see('.sidebar .monaco-list-row[aria-level="1"]', given.target);
  });

  await w.step("a review while the model is down leaves the last findings", async () => {
    const settings = JSON.parse(w.readSettings());
    await w.clearMessages();
    await w.run("Isolate: Choose Model");
    await nameModel(given.refusingURL, "");
    await w.run("Isolate: Review This Module (File)");
    await w.notification("The earlier findings stay", "Choose Model…");
    await w.row(given.fault);
    await w.picture("model down");
    w.writeSettings(settings);
    await w.clearMessages();
  });

  await w.step("the review's replacement is shown, and then applied", async () => {
    await w.open(given.target, given.targetLine + 1, 10);
    await assertStaysText(await w.hover(await w.see(".view-line span span", /^min$/), given.fault));
    await w.picture("hover");
    await w.codeAction("Preview the suggested fix");
    await w.see(".monaco-diff-editor .line-insert");
    assert.equal(await w.all(".tab.dirty").count(), 0);
    await w.picture("fix");
    await w.press(await w.notification("apply this fix?"), "Apply");
    await w.see(".tab.dirty");
    await w.gone(".monaco-diff-editor");
    await w.code(given.replacement);
  });

  await w.step("with no chat view, the chat opens in a terminal", async () => {
    await w.run("Isolate: Chat");
    await w.see(".xterm-rows", "/help");
    await w.keyboard.type("why does it wait?\n");
    await w.see(".xterm-rows", "I think");
  });

  await w.step("the cache explorer follows the terminal's chat", async () => {
    await w.run("Isolate: Show the Cache Explorer");
    await w.webview.getByRole("rowheader", { name: "1. why does it wait?" }).waitFor();
    await (await w.see(".xterm-screen")).click();
    await w.keyboard.type("and the limit?\n");
    await w.webview.getByRole("rowheader", { name: "2. and the limit?" }).waitFor();
  });

  await w.step("the walkthrough opens", async () => {
    await w.run("View: Close Editors in Other Groups");
    await w.run("Welcome: Open Walkthrough");
    await w.pick("Get Started with isolate-ls");
    await w.see(".getting-started-step", "Check a hypothesis");
  });

  await w.step("a verdict holds in another worktree", async () => {
    await w.run("File: Save All Files");
    await w.run("Isolate: Find Where Something");
    await w.answer(findTitle, "Queue.drain");
    await w.row("queue.js:2");
    await w.run("Isolate: Confirm");
    await w.row("queue.js:2", "confirmed");
    await w.openFolder(given.worktree);
    await w.run("View: Show Isolate");
    await (await w.row("queue.js:2", "confirmed")).click();
    await w.gutterMark("confirmed");
  });
});
