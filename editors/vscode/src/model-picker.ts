// Asks which model the subagents should run on.
import * as vscode from "vscode";
import { keyOf } from "./editor-model";
import { askForKey } from "./keys";
import { here } from "./locations";
import { notify, relay } from "./messages";
import { tryModelRequest } from "./protocol";
import type { Server } from "./server";
import { setUserSetting, userSetting } from "./settings";
import { plain } from "./text";

interface Choice extends vscode.QuickPickItem {
  apply?: () => Promise<void>;
}

export async function chooseModel(server: Server, secrets: vscode.SecretStorage): Promise<void> {
  const choice = await vscode.window.showQuickPick(choices(server, secrets), {
    title: "Model for deeper finds and reviews",
    placeHolder: "The code that a search or a review reads is sent to this model",
    matchOnDescription: true,
  });
  await choice?.apply?.();
}

async function choices(server: Server, secrets: vscode.SecretStorage): Promise<Choice[]> {
  const current = userSetting("editor_model");
  const fromEditor = (await vscode.lm.selectChatModels()).map((model) => ({
    label: `$(${keyOf(model) === current ? "check" : "sparkle"}) ${plain(model.name)}`,
    description: plain(keyOf(model)),
    apply: () => server.changeSettings(() => setUserSetting("editor_model", keyOf(model))),
  }));
  return [
    { label: "the editor's models, with no key", kind: vscode.QuickPickItemKind.Separator },
    ...fromEditor,
    { label: "", kind: vscode.QuickPickItemKind.Separator },
    {
      label: "$(server) Another model…",
      description: plain(userSetting("model")) || "a provider, or a server of your own",
      apply: () => askForEndpoint(server, secrets),
    },
    {
      label: "$(circle-slash) None",
      description: "unless config.toml or the environment names one",
      apply: () => server.changeSettings(() => nameModel("", "")),
    },
  ];
}

async function askForEndpoint(server: Server, secrets: vscode.SecretStorage): Promise<void> {
  const model = await vscode.window.showInputBox({
    title: "Model",
    prompt: "provider/name, such as ollama/qwen3, or the name that your own server knows.",
    value: userSetting("model"),
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? undefined : "Enter a name."),
  });
  if (model === undefined) {
    return;
  }
  const address = await vscode.window.showInputBox({
    title: "Endpoint",
    prompt: "Such as http://127.0.0.1:8080/v1. Leave it empty for the provider's own.",
    value: model === userSetting("model") ? userSetting("base_url") : "",
    ignoreFocusOut: true,
    validateInput: (text) => (/^(https?:\/\/\S+)?$/.test(text.trim()) ? undefined : "Enter an http or https URL."),
  });
  if (address !== undefined) {
    await server.changeSettings(() => nameModel(model.trim(), address.trim()));
    await askForKey(secrets);
    await tryModel(server);
  }
}

/** Sends the model one short request, with nothing of the workspace in it. */
async function tryModel(server: Server): Promise<void> {
  if (!vscode.workspace.isTrusted || (await server.status()).folders.length === 0) {
    return;
  }
  await server.changeSettings(() => Promise.resolve()); // a key that was just stored may not have reached it
  const options = { location: vscode.ProgressLocation.Notification, title: "isolate: trying the model…", cancellable: true };
  const { model, problem } = await vscode.window.withProgress(options, async (_, token) => (await server.ready()).sendRequest(tryModelRequest, here(), token));
  if (problem) {
    relay(problem);
  } else {
    notify("info", `the model ${model} works.`);
  }
}

async function nameModel(model: string, address: string): Promise<void> {
  await setUserSetting("base_url", address);
  await setUserSetting("model", model);
  await setUserSetting("editor_model", "");
}
