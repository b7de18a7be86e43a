// An untrusted workspace gets the index only: its files could steer a model.
import * as vscode from "vscode";
import { command, Problem } from "./messages";
import type { FindParams } from "./protocol";

export const manageTrust = command("workbench.trust.manage");

export function requireTrust(job: string): void {
  if (!vscode.workspace.isTrusted) {
    throw new Problem(`${job} needs a trusted workspace. In Restricted Mode only the index answers.`, { "Manage Trust": manageTrust });
  }
}

/** A find's own depth and stakes would outrank the server's `--depth index`. */
export function requireTrustToDelegate({ depth, stakes }: FindParams): void {
  if ((depth ?? "index") !== "index" || (stakes ?? "low") !== "low") {
    requireTrust("a deeper find");
  }
}
