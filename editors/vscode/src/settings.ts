// Decides which of the editor's settings the server gets.
import * as vscode from "vscode";
import manifest from "../package.json";

export const section = "isolate";

const serverSettings = manifest.contributes.configuration
  .filter((group) => group.id === "isolate.server")
  .flatMap((group) => Object.keys(group.properties))
  .map((key) => key.slice(section.length + 1));

/** A text setting as the user set it, whatever the workspace says. */
export function userSetting(name: string): string {
  const value = vscode.workspace.getConfiguration(section).inspect(name)?.globalValue;
  return typeof value === "string" ? value.trim() : "";
}

/** An empty value removes the setting. */
export async function setUserSetting(name: string, value: string): Promise<void> {
  if (value !== userSetting(name)) {
    await vscode.workspace.getConfiguration(section).update(name, value || undefined, vscode.ConfigurationTarget.Global);
  }
}

/** Defaults are left out, or they would override config.toml and the environment. */
export function chosenSettings(): Record<string, unknown> {
  const configuration = vscode.workspace.getConfiguration(section);
  return Object.fromEntries(
    serverSettings.map((name) => {
      const values = configuration.inspect(name);
      return [name, narrowed(name, values?.globalValue, values?.workspaceValue)];
    }),
  );
}

/**
 * A workspace may make the two changes that narrow whatever is in force. Only
 * the server knows whether a limit is a lower one, so those go in .isolate.toml.
 */
function narrowed(name: string, user: unknown, workspace: unknown): unknown {
  if (name === "exclude" && workspace !== undefined) {
    return [user ?? [], workspace].flat();
  }
  return name === "loopback_only" && workspace === true ? true : user;
}
