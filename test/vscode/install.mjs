// node install.mjs FOLDER VSIX: installs the extension, and the scripted model beside it.
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { installExtension } from "./code-server.mjs";

const [extensions, vsix] = process.argv.slice(2);
const here = dirname(fileURLToPath(import.meta.url));
const modelVSIX = join(dirname(vsix), "scripted-model.vsix");

execFileSync(
  join(here, "../../editors/vscode/node_modules/.bin/vsce"),
  ["package", "--out", modelVSIX, "--no-dependencies", "--allow-missing-repository", "--skip-license"],
  { cwd: join(here, "scripted-model"), stdio: "inherit" },
);
installExtension(extensions, vsix);
installExtension(extensions, modelVSIX);
