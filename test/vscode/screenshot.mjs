// node screenshot.mjs WORK FOLDER: the part of screenshot.sh that plays the user.
import { join } from "node:path";
import { installExtension, withWindow } from "./code-server.mjs";

const [work, output] = process.argv.slice(2);
const extensions = join(work, "extensions");
const settings = { "breadcrumbs.enabled": false, "editor.fontSize": 12, "editor.stickyScroll.enabled": false, "workbench.layoutControl.enabled": false };

installExtension(extensions, join(work, "isolate-ls.vsix"));
await withWindow({ extensions, root: join(work, "isolate-ls"), settings, viewport: { width: 1500, height: 720 } }, async (w) => {
  const find = async (question) => {
    await w.run("Isolate: Find Where Something");
    await w.type("Find where something is implemented", question);
    await w.see(".quick-input-list .focused", /\.go:\d+/);
    await w.picture(question);
    await w.keyboard.press("Enter");
    await w.row(question);
    return w.see('.sidebar .monaco-list-row[data-index="1"]');
  };

  await w.status(/^\s*isolate\s*$/);
  await w.run("View: Show Isolate");
  await w.inline(await find("run the key command"), "Confirm");
  await w.see('.sidebar .monaco-list-row[data-index="1"]', "confirmed");
  await w.run("View: Close All Editors");
  await w.inline(await find("read the delay from a Retry-After header"), "Spot-Check");
  await w.see(".view-line .mtkb", "Hypothesis:");
  await w.clearMessages();
  await w.page.mouse.move(200, 450);
  await w.gone(".monaco-hover");
  await w.see(".codelens-decoration .codicon-check");
  await w.see(".detected-link");
  await w.lens("Spot-check");
  await w.page.screenshot({ path: join(output, "vscode.png") });

  await w.run("View: Close Editors in Other Groups");
  await w.run("Isolate: List Callers");
  await (await w.reference("Called by")).waitFor();
  await w.run("Isolate: Map This Module (Folder)");
  await w.webview.getByRole("link", { name: "internal", exact: true }).click();
  await w.webview.locator("dt").getByRole("link", { name: "job/", exact: true }).click();
  await w.webview.getByText("find/", { exact: true }).first().waitFor();
  await w.page.mouse.move(924, 50); // the edge between the columns
  await w.page.mouse.down();
  await w.page.mouse.move(740, 50, { steps: 4 });
  await w.page.mouse.up();
  await w.page.mouse.move(200, 450);
  await w.webview.locator(".import").first().waitFor({ state: "attached" });
  await w.clearMessages();
  await w.page.screenshot({ path: join(output, "vscode-map.png") });
});
