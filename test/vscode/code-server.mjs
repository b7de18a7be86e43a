// Runs VS Code as code-server on loopback, with nothing that calls home, and opens it in Chromium.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { URL } from "node:url";
import { patience, Workbench } from "./workbench.mjs";

const { chromium } = createRequire(new URL("../../editors/vscode/", import.meta.url))("playwright-core");

const environment = { ...process.env, EXTENSIONS_GALLERY: "{}" };

const quietSettings = {
  "chat.disableAIFeatures": true,
  "editor.autoClosingBrackets": "never",
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  // No TypeScript or Markdown server then competes for the processor.
  "files.associations": { "*.js": "java", "*.md": "plaintext" },
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "typescript.disableAutomaticTypeAcquisition": true,
  // The terminal is then drawn as text, which a test can read.
  "terminal.integrated.gpuAcceleration": "off",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.enableExperiments": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
};

const chromiumFlags = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-lcd-text",
  "--disable-quic",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export function installExtension(extensions, vsix) {
  execFileSync("code-server", ["--extensions-dir", extensions, "--install-extension", vsix], { env: environment, stdio: "inherit" });
}

function writeJSON(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value));
}

async function addressOf(server) {
  const said = [];
  for await (const line of createInterface({ input: server.stdout })) {
    said.push(line);
    const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (address) {
      server.stdout.resume();
      return address;
    }
  }
  throw new Error(`code-server did not start:\n${said.join("\n")}`);
}

/** Opens a folder in a new window, lets `use` work in it, and stops all that it started. */
export async function withWindow({ extensions, root, trusted = true, settings, keybindings = [], viewport }, use) {
  const data = mkdtempSync(join(tmpdir(), "code"));
  writeJSON(join(data, "User", "settings.json"), { ...quietSettings, ...settings });
  writeJSON(join(data, "User", "keybindings.json"), keybindings);
  const password = randomUUID();
  const flags = ["--bind-addr", "127.0.0.1:0", "--user-data-dir", data, "--extensions-dir", extensions];
  flags.push("--disable-telemetry", "--disable-update-check", "--disable-proxy", ...(trusted ? ["--disable-workspace-trust"] : []));
  const server = spawn("code-server", flags, { env: { ...environment, PASSWORD: password }, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => {
    process.kill(-server.pid, "SIGKILL");
    rmSync(data, { recursive: true, force: true, maxRetries: 10 });
  });
  process.on("SIGINT", () => process.exit(1));
  await once(server, "spawn");

  const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  const [address, browser] = await Promise.all([addressOf(server), chromium.launch({ executablePath, args: chromiumFlags })]);
  const page = await browser.newPage({ viewport: viewport ?? { width: 1400, height: 850 } });
  page.setDefaultTimeout(patience);
  const workbench = new Workbench(page, data);
  try {
    await page.request.post(`${address}/login`, { form: { password } });
    await page.goto(`${address}/?folder=${encodeURIComponent(root)}`);
    await use(workbench);
  } catch (error) {
    console.error(error, await workbench.postMortem());
    process.exitCode = 1;
  }
  await browser.close();
  process.exit();
}
