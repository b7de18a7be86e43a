// What must not happen: a model for an untrusted workspace, a workspace that
// picks the program, or a failure with no remedy. The environment names a model
// throughout, and the Go test checks that it is never asked.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { withWindow } from "./code-server.mjs";
import { assertStaysText } from "./workbench.mjs";

const given = JSON.parse(process.argv[2]);
const findTitle = "Find where something is implemented";
const keybindings = [{ key: "f6", command: "isolate.find", args: { query: given.question, depth: "deep" } }];

await withWindow({ ...given, trusted: false, keybindings }, async (w) => {
  const choose = async (model) => {
    await w.run("Isolate: Choose Model");
    await w.picks(model).waitFor();
    await w.picture("models");
    await w.pick(model);
    await w.run("Isolate: Find Where Something");
  };
  const findWith = async (id, query) => {
    await choose(`The ${id} model`);
    await w.type(findTitle, query);
    await w.pick(`sends code to scripted/${id}`);
  };

  await w.step("Restricted Mode has the index, less what the workspace excludes", async () => {
    await w.status(/^\s*isolate\s*$/);
    await w.status("Restricted Mode");
    await w.run("View: Show Isolate");
    await w.run("Isolate: Find Where Something");
    await w.type(findTitle, "drain");
    await w.picks("queue.js:2").waitFor();
    await w.picks("Trust this workspace").waitFor();
    assert.equal(await w.picks(/urgent\.js|sends code/).count(), 0);
    await w.keyboard.press("Escape");
  });

  await w.step("a code action there calls no model", async () => {
    await w.open(given.caller, 2, 10);
    await w.codeAction(given.question);
    await w.status("no model used");
  });

  await w.step("a deeper find, a command, a question, the chat and a review are refused", async () => {
    // VS Code drops a toast that follows three others too quickly.
    const refuses = (act, job) => w.insist(act, w.all(".notification-list-item", `${job} needs a trusted workspace`));
    await refuses(() => w.keyboard.press("F6"), "a deeper find");
    await refuses(() => w.run("Isolate: Run a Command"), "running a command");
    await refuses(() => w.run("Isolate: Ask a Question"), "“Ask a question”");
    await refuses(() => w.run("Isolate: Chat"), "the chat");
    await refuses(() => w.run("Isolate: Review This Module (File)"), "a review");
  });

  await w.step("once trusted, the workspace still names no model", async () => {
    await w.press(await w.notification("a review needs"), "Manage Trust");
    await (await w.see(".workspace-trust-editor .monaco-button", /^Trust/)).click();
    await w.gone(".statusbar-item", "Restricted Mode");
    await w.run("View: Close All Editors");
    await w.run("Notifications: Clear All Notifications");
    await w.run("Isolate: Show Status");
    await w.code("Model: from-the-environment");
    await w.picture("status");
    await w.run("View: Close All Editors");
  });

  await w.step("the editor's model runs a subagent", async () => {
    await findWith("searching", "throw away pending work");
    await w.followAnswer("queue.js");
    await w.inline(await w.row("Queue.drain"), "Spot-Check");
    await w.code("Read by the editor's model.");
  });

  await w.step("its refusal comes with a remedy", async () => {
    await findWith("refusing", "forget what was waiting");
    await assertStaysText(await w.notification("No requests are left", "Choose Model"));
  });

  await w.step("a job that waits for it can be cancelled", async () => {
    await findWith("silent", given.endless);
    await w.notification("The silent model was asked");
    await w.status("Finding");
    await w.run("Isolate: Cancel Running Jobs");
    await w.gone(".statusbar-item", "Finding");
    await w.run("Notifications: Clear All Notifications");
  });

  await w.step("a missing server comes with a remedy", async () => {
    w.writeSettings({ "isolate.server_path": join(dirname(given.root), "missing") });
    await w.notification("is not the absolute path of a program", "Open Setting");
  });

  const program = (name, body) => {
    const path = join(dirname(given.root), name);
    writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    return path;
  };

  await w.step("so does one that cannot start", async () => {
    w.writeSettings({ "isolate.server_path": program("broken", "exit 3") });
    await w.notification("did not start as a language server", "Show Log");
  });

  await w.step("and one that crashes, until it is restarted", async () => {
    const wrapper = program("wrapper", `echo $$ > "$0.pid"\nexec '${given.server}' "$@"`);
    w.writeSettings({ "isolate.server_path": wrapper });
    await w.see(".statusbar-item .codicon-telescope");
    process.kill(Number(readFileSync(`${wrapper}.pid`, "utf8")), "SIGKILL");
    const crash = await w.notification("stopped unexpectedly");
    await w.picture("crash");
    await w.press(crash, "Restart");
    await w.see(".statusbar-item .codicon-telescope");
    await w.run("Isolate: Find Where Something");
    await w.answer(findTitle, given.name);
    await w.cursorIn(given.target, given.targetLine);
  });
});
