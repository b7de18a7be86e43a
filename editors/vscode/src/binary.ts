// Finds the server's program.
import { constants } from "node:fs";
import { access, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { command, Problem } from "./messages";
import { userSetting } from "./settings";

const program = process.platform === "win32" ? "isolate-ls.exe" : "isolate-ls";

export const openPathSetting = command("workbench.action.openSettings", "isolate.server_path");

/** Only absolute paths count: a relative one could name a file of the workspace. */
export async function findBinary(extensionPath: string): Promise<string> {
  const chosen = userSetting("server_path").replace(/^~(?=[/\\])/, homedir);
  const folders = [join(extensionPath, "server"), ...(process.env.PATH ?? "").split(delimiter)];
  for (const path of chosen ? [chosen] : folders.map((folder) => join(folder, program))) {
    if (isAbsolute(path) && (await isProgram(path))) {
      return path;
    }
  }
  throw new Problem(
    chosen
      ? `isolate.server_path is ${chosen}, which is not the absolute path of a program. Correct it, or clear it to use the extension's own server.`
      : `${program} is neither inside the extension nor on PATH. Install a VSIX made by scripts/build-vsix, or set isolate.server_path.`,
    { "Open Setting": openPathSetting },
  );
}

async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}
