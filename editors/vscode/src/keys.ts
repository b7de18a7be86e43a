// API keys live in the editor's secret storage, one for each endpoint, so that
// a change of provider does not send it the last one's key.
import * as vscode from "vscode";
import { notify } from "./messages";
import { userSetting } from "./settings";
import { messageOf, plain } from "./text";

function endpoint(): string {
  const address = userSetting("base_url");
  if (URL.canParse(address)) {
    return new URL(address).origin;
  }
  return /^([^/]+)\//.exec(userSetting("model"))?.[1] ?? "the endpoint in config.toml or the environment";
}

function secretName(): string {
  return `api_key.v1:${endpoint()}`;
}

/** A locked key ring must not keep the other settings, such as excludes, from the server. */
export async function storedKey(secrets: vscode.SecretStorage): Promise<string | undefined> {
  try {
    return await secrets.get(secretName());
  } catch (error) {
    notify("warning", `the editor's secret storage cannot be read, so no stored key is used: ${messageOf(error)}`);
    return undefined;
  }
}

export async function askForKey(secrets: vscode.SecretStorage): Promise<void> {
  const [name, target] = [secretName(), plain(endpoint())];
  const key = await vscode.window.showInputBox({
    title: `API key for ${target}`,
    prompt: "It is kept in the editor's secret storage. Leave it empty to have none.",
    password: true,
    ignoreFocusOut: true,
  });
  if (key?.trim()) {
    await secrets.store(name, key.trim());
    notify("info", `the key for ${target} is stored.`);
  } else if (key !== undefined && (await secrets.get(name))) {
    await secrets.delete(name);
    notify("info", `the key for ${target} is removed.`);
  }
}
