// Presents the end of a job, and never takes the cursor from someone who has moved on.
import { viewId } from "./hypotheses-view";
import { linkTo, showLocations } from "./locations";
import { type Actions, command, notify, wasRelayed } from "./messages";
import type { Finished, Receipt } from "./protocol";
import type { Reports } from "./reports";
import { addressOf, nameOf, plain } from "./text";

export async function present(finished: Finished, reports: Reports): Promise<void> {
  if (finished.job === "review") {
    presentReview(finished);
  } else if (finished.job === "find") {
    await presentFind(finished);
  } else {
    await presentPage(finished, reports);
  }
}

const pageTitles: Record<string, string> = { ask: "Answer", map: "Map", run: "Failed command", fleet: "Fleet" };

async function presentPage({ job, page, result }: Finished, reports: Reports): Promise<void> {
  const title = pageTitles[job] ?? job;
  if (page) {
    await reports.show(title, { text: page.text, links: new Map(page.links.map(({ label, location }) => [label, linkTo(location)])) });
  } else {
    await reports.close(title);
    notify("info", result.answer);
  }
}

async function presentFind({ question, prompt, markers, result }: Finished): Promise<void> {
  const show = (): Promise<void> => showLocations(markers.map((marker) => marker.focus));
  const asked = `"${plain(question, 60)}"`;
  const [best] = markers;
  if (result.status === "partial") {
    notify("warning", `the search for ${asked} was cut short${because(result.receipt)}`, best && { "Show the Index's Guesses": show });
  } else if (result.status === "not_found" || !best) {
    notify("info", `nothing fits ${asked}. ${result.answer}`, best && { "Show Weak Guesses": show });
  } else if (prompt) {
    await show();
  } else {
    notify("info", `hypothesis for ${asked}: ${nameOf(best)} at ${addressOf(best)}. ${result.answer}`, { Show: show });
  }
}

function presentReview({ markers, result }: Finished): void {
  const actions: Actions = markers.length > 0 ? { "Show Findings": command(`${viewId}.focus`) } : {};
  if (result.status === "partial") {
    notify("warning", `the review is incomplete${because(result.receipt)} ${result.answer}`, actions);
  } else {
    notify("info", result.answer, actions);
  }
}

function because({ reason }: Receipt): string {
  return wasRelayed(reason) ? "." : `: ${reason.replace(/\.$/, "")}.`;
}
