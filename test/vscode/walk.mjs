// Search by meaning, a trace, and the tree of references, in the window of pages.mjs.
import assert from "node:assert/strict";

export async function walkTheCode(w, given) {
  await w.step("search by meaning is offered, and shows its progress", async () => {
    await w.clearMessages();
    await w.open(given.caller, 2, 10);
    await w.codeAction(given.question);
    const offer = await w.notification("search by meaning", /\d+ MB from 127\.0\.0\.1/);
    await w.picture("offer");
    await w.press(offer, "Download and Turn On");
    await w.status("Preparing search by meaning");
    await w.picture("embedding");
    await w.run("Isolate: Cancel Running Jobs");
    await w.notification("cancelled: Preparing search by meaning");
  });

  await w.step("it is not offered again", async () => {
    await w.clearMessages();
    await w.run("Isolate: Find Where Something");
    await w.type("Find where something is implemented", "throw away pending work");
    await w.pick("sends code to scripted");
    await w.followAnswer("urgent.js");
    await w.see(".peekview-widget .ref-tree", "queue.js");
    await w.keyboard.press("Escape");
    await w.run("Isolate: Clear Hypotheses");
    await w.run("Notifications: Show Notifications");
    await w.see(".notifications-center-header");
    assert.equal(await w.all(".notification-list-item", "search by meaning").count(), 0);
    await w.keyboard.press("Escape");
  });

  await w.step("a trace is steps to click through, with the unverified marked", async () => {
    await w.run("Isolate: Trace a Flow");
    await w.answer("Trace a flow", given.flow);
    const steps = w.webview.locator("ol li");
    await steps.nth(2).locator("strong", { hasText: "unverified" }).waitFor();
    assert.match(await steps.nth(1).innerText(), /called by step 1/);
    await w.follow(steps.nth(1).getByRole("link"), "worker.js", 3);
    await w.run("View: Show Isolate");
    await (await w.row("3. audit", "unverified")).click();
    await w.cursorIn("worker.js", 15);
  });

  await w.step("from a name, callers lead to their callers, and a guess looks like one", async () => {
    await w.open("queue.js", 2, 4);
    await w.codeAction("List callers");
    const guess = await w.reference("poke", "guess");
    assert.equal(await guess.locator(".codicon-question").count(), 1);
    await w.reference("UrgentQueue.drain");
    await w.reference("worker.test.js");
    const caller = await w.reference(/^\s*work\s*worker\.js:4/);
    assert.equal(await caller.locator(".codicon-call-incoming").count(), 1);
    await caller.locator(".monaco-tl-twistie").click();
    await (await w.reference("start")).click();
    await w.cursorIn("worker.js", 8);
  });

  await w.step("its history leads to a commit's change", async () => {
    await (await w.reference("Called by")).click();
    await (await w.reference("History")).click();
    await (await w.reference(/Start\s*\d{4}-/)).click();
    await w.code("this.jobs = [];");
    await w.columns("worker.js", "History");
  });

  await w.step("from a finding, the walk goes on to what it calls", async () => {
    await w.contextMenu(await w.row("2. work"), "List Callers");
    await w.see(".sidebar .pane-header", "References", "work");
    await w.reference(/start\s*worker\.js:8/);
    await (await w.reference(/^\s*Calls/)).click();
    await w.reference("Queue.drain");
  });
}
