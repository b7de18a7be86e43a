// Presents the end of a job, and never takes the cursor from someone who has moved on.
import type * as vscode from "vscode";
import { drawAnswer } from "./answer-picture";
import { viewId } from "./hypotheses-view";
import { showLocations } from "./locations";
import { RootedMap } from "./map-places";
import type { MapView } from "./map-view";
import { type Actions, command, notify, relay } from "./messages";
import { Panel } from "./panel";
import type { Finished } from "./protocol";
import type { Reports } from "./reports";
import { addressOf, nameOf, plain } from "./text";

const pageTitles: Record<string, string> = { ask: "Answer", fleet: "Answers", map: "Map", refs: "References", run: "Failed command" };

export class Results {
  private readonly answers: Panel;

  constructor(private readonly reports: Reports, private readonly maps: MapView, extension: vscode.Uri) {
    this.answers = new Panel("isolate.answer", extension);
  }

  async present(finished: Finished): Promise<void> {
    const { outside_location: elsewhere, result } = finished;
    if (result.outside) {
      notify("info", result.answer, elsewhere && { "Open It": () => showLocations([elsewhere]) });
    } else if (finished.job === "review") {
      presentReview(finished);
    } else if (finished.job === "find") {
      await presentFind(finished);
    } else {
      await this.presentPage(finished);
    }
  }

  dispose(): void {
    this.answers.dispose();
  }

  private async presentPage({ job, page, result, problem }: Finished): Promise<void> {
    const title = pageTitles[job] ?? job.replace(/^./, (first) => first.toUpperCase());
    if (problem) {
      relay(problem);
    }
    if (!page) {
      await this.reports.close(title);
      notify("info", result.answer);
    } else if (result.map) {
      await this.maps.show(new RootedMap(result.map, page.root));
    } else if (page.markdown) {
      this.answers.show(drawAnswer(title, page.markdown, page.links));
    } else {
      await this.reports.show(title, page);
    }
  }
}

async function presentFind({ question, prompt, markers, leading, result, problem }: Finished): Promise<void> {
  const show = (): Promise<void> => showLocations(markers.slice(0, leading).map((marker) => marker.focus));
  const asked = `"${plain(question, 60)}"`;
  const [best] = markers;
  if (problem) {
    relay(problem, best && { "Show the Index's Guesses": show });
  } else if (result.status === "not_found" || !best) {
    notify("info", `nothing fits ${asked}. ${result.answer}`, best && { "Show Weak Guesses": show });
  } else if (prompt) {
    await show();
  } else {
    notify("info", `hypothesis for ${asked}: ${nameOf(best)} at ${addressOf(best)}. ${result.answer}`, { Show: show });
  }
}

function presentReview({ markers, result, problem }: Finished): void {
  const actions: Actions = markers.length > 0 ? { "Show Findings": command(`${viewId}.focus`) } : {};
  if (problem) {
    relay(problem, actions);
  } else {
    notify("info", result.answer, actions);
  }
}
