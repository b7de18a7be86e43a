// What a user can do and see in a VS Code window. All knowledge of its markup is here.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { URL } from "node:url";

/** How long anything may take on a busy machine. Nothing waits this long unless it fails. */
export const patience = 90_000;

/** Waits for something outside the window. */
export async function until(holds) {
  const deadline = Date.now() + patience;
  while (!holds()) {
    if (Date.now() > deadline) {
      throw new Error(`gave up waiting until ${holds}`);
    }
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** The scripted models write a link, an icon, bold type and an image, which must show as typed. */
export async function assertStaysText(element, { linksTo = "nothing" } = {}) {
  assert.match(await element.innerText(), /command:isolate\.clear.*\(bug\).*<b>bold<\/b>/s);
  assert.equal(await element.locator(`a[href^="command:"]:not([href^="command:${linksTo}?"]), a[data-href^="command:"], .codicon-bug, b, img`).count(), 0);
}

/** Fails unless a text is drawn whole inside its row. */
export async function assertFits(row, text) {
  const overflow = await row.evaluate((element, wanted) => {
    const walker = globalThis.document.createTreeWalker(element, globalThis.NodeFilter.SHOW_TEXT);
    let node = walker.nextNode();
    while (!node.data.includes(wanted)) {
      node = walker.nextNode();
    }
    const range = globalThis.document.createRange();
    range.setStart(node, 0);
    range.setEnd(node, node.data.indexOf(wanted) + wanted.length);
    return range.getBoundingClientRect().right - element.getBoundingClientRect().right;
  }, text);
  assert.ok(overflow < 0, `${text} is cut off`);
}

export class Workbench {
  constructor(page, data) {
    this.page = page;
    this.keyboard = page.keyboard;
    this.machineSettings = join(data, "Machine", "settings.json");
  }

  /** Names a part of a script in its output. With SCREENSHOTS set to a folder, its end is pictured there. */
  async step(title, work) {
    const started = Date.now();
    console.log(title);
    await work();
    await this.picture(title);
    console.log(`  done in ${Date.now() - started} ms`);
  }

  async picture(title) {
    if (process.env.SCREENSHOTS) {
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${title.replace(/\W+/g, "-")}.png`) });
    }
  }

  async postMortem() {
    const path = join(process.env.SCREENSHOTS || tmpdir(), `isolate-ls-${basename(process.argv[1], ".mjs")}-failure.png`);
    await this.page.screenshot({ path });
    return `\nThe window, pictured in ${path}, said:\n${await this.page.locator("body").innerText()}`;
  }

  /** Waits for the first visible element that matches and holds all the texts. */
  async see(selector, ...texts) {
    const found = this.all(selector, ...texts).first();
    await found.waitFor();
    return found;
  }

  gone(selector, ...texts) {
    return this.all(selector, ...texts).first().waitFor({ state: "detached" });
  }

  all(selector, ...texts) {
    return texts.reduce((found, hasText) => found.filter({ hasText }), this.page.locator(selector).filter({ visible: true }));
  }

  /** Repeats what VS Code drops when it is busy, such as a key press while the focus moves. */
  async insist(act, outcome) {
    const deadline = Date.now() + patience;
    for (;;) {
      try {
        await act();
        return await outcome.first().waitFor({ timeout: 4000 });
      } catch (error) {
        if (Date.now() > deadline) {
          throw error;
        }
      }
    }
  }

  status(...texts) {
    return this.see(".statusbar-item", ...texts);
  }

  notification(...texts) {
    return this.see(".notification-list-item", ...texts);
  }

  async press(notification, button) {
    await notification.getByRole("button", { name: button, exact: true }).click();
  }

  picks(...texts) {
    return this.all(".quick-input-list .monaco-list-row", ...texts);
  }

  async pick(...texts) {
    await this.picks(...texts).first().click();
  }

  /** Types into the quick pick or input box that has this title. */
  async type(title, text) {
    await this.see(".quick-input-title", title);
    await this.page.locator(".quick-input-box input").fill(text);
  }

  async answer(title, text) {
    await this.type(title, text);
    await this.keyboard.press("Enter");
  }

  async quickOpen(text, row) {
    await this.insist(async () => {
      await this.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(text, { timeout: 4000 });
    }, this.picks(row));
  }

  async run(title) {
    await this.quickOpen(`>${title}`, title);
    await this.pick(title);
  }

  /** Loads the window anew, with another folder. */
  async openFolder(root) {
    await this.page.goto(new URL(`/?folder=${encodeURIComponent(root)}`, this.page.url()).href);
    await this.status(/^\s*isolate\s*$/);
  }

  async open(path, line = 1, column = 1) {
    await this.quickOpen(`${basename(path)}:${line}:${column}`, basename(path));
    await this.pick(basename(path));
    await this.cursorIn(path, line);
  }

  async cursorIn(path, line) {
    await this.see(".editor-group-container.active .tab.active", basename(path));
    await this.status(`Ln ${line},`);
  }

  /** Clicks a link in a webview, whose late report of its focus may undo that of the file. */
  async follow(link, path, line) {
    await this.insist(() => link.click(), this.all(".statusbar-item", `Ln ${line},`));
    await this.see(".editor-group-container .tab.active", basename(path));
  }

  async codeAction(title) {
    const action = this.all(".action-widget .monaco-list-row", title);
    await this.insist(async () => {
      await this.keyboard.press("Escape");
      await this.keyboard.press("Control+.");
    }, action);
    await this.picture(`menu ${title}`);
    // The menu ignores the mouse until it has moved.
    await action.first().hover({ force: true });
    await action.first().click();
  }

  async contextMenu(target, title) {
    const item = this.all(".monaco-menu .action-item", title);
    await this.insist(() => target.click({ button: "right" }), item);
    await item.first().hover();
    await this.picture(`context ${title}`);
    await this.keyboard.press("Enter");
  }

  /** Rests the mouse on something until a hover with this text is up. */
  async hover(target, text) {
    const hover = this.all(".monaco-hover", text);
    await this.insist(async () => {
      await this.page.mouse.move(0, 0);
      await target.hover();
    }, hover);
    return hover.first();
  }

  /** A row of the side bar's tree. */
  row(...texts) {
    return this.see(".sidebar .monaco-list-row", ...texts);
  }

  /** A row of the References view. */
  reference(...texts) {
    return this.see('.sidebar .pane:has(.pane-header[aria-label^="References"]) .monaco-list-row', ...texts);
  }

  /** Moves down the focused tree, by keyboard, to a row. */
  async focusRow(text) {
    await this.keyboard.press("Home");
    for (let rows = await this.all(".sidebar .monaco-list-row").count(); rows > 0; rows--) {
      if (await this.all(".sidebar .monaco-list:focus .monaco-list-row.focused .monaco-highlighted-label", text).count()) {
        return;
      }
      await this.keyboard.press("ArrowDown");
    }
    throw new Error(`the keyboard does not reach ${text}`);
  }

  async inline(row, title) {
    await row.hover();
    await row.getByRole("button", { name: title }).click();
  }

  /** Waits for text in an editor, which draws each space as one that does not break. */
  code(text) {
    return this.see(".editor-instance .view-lines", new RegExp(text.replace(/[^\w\s]/g, "\\$&").replace(/ /g, "\\s+")));
  }

  /** Sends @isolate a message, and returns the reply once it has ended with these texts. */
  async chat(message, ...texts) {
    await this.page.locator(".interactive-input-part .monaco-editor").click();
    await this.keyboard.press("Control+a");
    // The last space closes the list of commands.
    await this.keyboard.insertText(`@isolate ${message} `);
    await (await this.see(".chat-execute-toolbar .codicon-arrow-up:not(.disabled)")).click();
    return this.see(".chat-most-recent-response:not(.chat-response-loading)", ...texts);
  }

  /** The titles of the tabs in front, from left to right, must come to be these. */
  async columns(...titles) {
    const tabs = this.all(".editor-group-container .tab.active");
    for (const [at, title] of titles.entries()) {
      await tabs.nth(at).filter({ hasText: title }).waitFor();
    }
    assert.equal(await tabs.count(), titles.length);
  }

  clearMessages() {
    return this.run("Notifications: Clear All Notifications");
  }

  /** The page inside the one webview that is in view. */
  get webview() {
    return this.all("iframe.webview").contentFrame().frameLocator("#active-frame");
  }

  lens(title) {
    return this.see(".codelens-decoration a", title);
  }

  /** Waits for a line's lenses to be just these links, each written as its icon's name and its title. */
  lenses(...wanted) {
    return this.page.waitForFunction((expected) => {
      const read = (link) => `${/codicon-(\S+)/.exec(link.firstElementChild?.className)?.[1]} ${link.textContent.trim()}`.replace(/\s/g, " ");
      return [...globalThis.document.querySelectorAll(".codelens-decoration")].some((line) => [...line.querySelectorAll("a")].map(read).join("\n") === expected);
    }, wanted.join("\n"));
  }

  gutterMark(state) {
    return this.page.waitForFunction(
      (image) => [...globalThis.document.querySelectorAll(".glyph-margin-widgets > *")].some((mark) => globalThis.getComputedStyle(mark).backgroundImage.includes(image)),
      `${state}.svg`,
    );
  }

  /** Where a remote window keeps the user's settings of machine scope. */
  readSettings() {
    return readFileSync(this.machineSettings, "utf8");
  }

  writeSettings(settings) {
    mkdirSync(join(this.machineSettings, ".."), { recursive: true });
    writeFileSync(this.machineSettings, JSON.stringify(settings));
  }

  /** A slow answer is offered and a prompt one shown. Which it is depends on the machine. */
  async followAnswer(path) {
    const offer = this.all(".notification-list-item", "hypothesis for");
    await offer.or(this.all(".editor-group-container.active .tab.active", basename(path))).first().waitFor();
    if (await offer.count()) {
      await this.press(offer.first(), "Show");
    }
  }
}
