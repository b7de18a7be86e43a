// The map's diagram and its tree, in the window of pages.mjs.
import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const mapKey = { key: "f4", command: "isolate.map", args: { path: "wide" } };

/** A folder whose name would be markup, or an escape in a link. */
const oddFolder = "<b>100%25/";

/** How much lighter the names are than the editor behind them, from -255 to 255. */
async function lightness(w) {
  const red = (colour) => Number(/\d+/.exec(colour)[0]);
  const text = await w.webview.locator(".part text").first().evaluate((name) => globalThis.getComputedStyle(name).fill);
  return red(text) - red(await w.all(".monaco-editor-background").first().evaluate((back) => globalThis.getComputedStyle(back).backgroundColor));
}

export async function showMap(w, given) {
  const part = (name) => w.webview.locator(".part").filter({ has: w.webview.locator("text", { hasText: name }) });

  await w.step("the code action opens a diagram, sized by code", async () => {
    await w.status(/^\s*isolate\s*$/);
    await w.open(given.caller, 3);
    await w.codeAction("Map this module (folder ");
    await part(oddFolder).waitFor();
    assert.equal(await w.webview.locator("b").count(), 0);
    assert.ok((await w.webview.locator(".import").count()) > 0);
    const [large, small] = await Promise.all(["files here", "réseau/"].map((name) => part(name).locator("rect").boundingBox()));
    assert.ok(large.width * large.height > small.width * small.height);
    assert.ok((await lightness(w)) > 100);
  });

  await w.step("its colours follow a light theme", async () => {
    await w.run("Preferences: Toggle between Light/Dark Themes");
    await w.webview.locator("body.vscode-light").waitFor();
    assert.ok((await lightness(w)) < -100);
  });

  await w.step("a click drills in, opens a file beside it, and goes back up", async () => {
    await part(oddFolder).click();
    await part("worker.js").click();
    await w.columns("worker.js", "Map of");
    await w.webview.getByRole("link", { name: "workspace" }).click();
    await part("réseau/").waitFor();
  });

  await w.step("the tree goes by keyboard down to a definition", async () => {
    await w.run("Isolate: Focus on Map View");
    await w.row("réseau/");
    for (const [row, below] of [["réseau/", "back off.js"], ["back off.js", given.name]]) {
      await w.focusRow(row);
      await w.keyboard.press("ArrowRight");
      await w.row(below);
    }
    await w.focusRow(given.name);
    await w.keyboard.press("Enter");
    await w.cursorIn(given.target, given.targetLine);
  });

  await w.step("a wide diagram keeps its names large enough to read", async () => {
    mkdirSync(join(given.root, "wide"));
    writeFileSync(join(given.root, "wide", "base.js"), "export function base() {}\n");
    for (const letter of "abcdefghij") {
      writeFileSync(join(given.root, "wide", `${letter}.js`), `import { base } from './base.js';\n\nexport const ${letter} = base();\n`);
    }
    await w.insist(() => w.keyboard.press("F4"), part("j.js"));
    const [column, drawn, name] = await Promise.all([w.webview.locator("figure"), w.webview.locator("svg"), part("j.js").locator("text").first()].map((each) => each.boundingBox()));
    assert.ok(drawn.width <= column.width && name.height >= 11, `${drawn.width} wide, with names ${name.height} high`);
  });

  await w.step("the next map starts at its top, wherever the last was left", async () => {
    await w.webview.locator("dt").last().scrollIntoViewIfNeeded();
    const top = async () => (await w.webview.locator("h1").boundingBox()).y;
    assert.ok((await top()) < 0);
    rmSync(join(given.root, "wide", "j.js"));
    await w.insist(() => w.keyboard.press("F4"), w.webview.getByText(/^10 files/));
    assert.ok((await top()) > 0);
    rmSync(join(given.root, "wide"), { recursive: true });
  });

  await w.step("a module is the file or its folder, as the title says", async () => {
    await w.run("Isolate: Map This Module (File)");
    await w.columns("back off.js", `Map of ${given.target}`);
    await w.run("Isolate: Map This Module (Folder)");
    await w.columns("back off.js", /Map of réseau\/$/);
  });
}
