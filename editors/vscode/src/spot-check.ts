// Shows a finding's evidence beside its code.
import type { Location } from "vscode-languageclient";
import { goTo } from "./locations";
import { type Check, checkRequest, type Group, type Marker } from "./protocol";
import { type Report, type Reports } from "./reports";
import type { Server } from "./server";

const title = "Spot-check";

export class SpotCheck {
  private shown: Marker | undefined;

  constructor(private readonly server: Server, private readonly reports: Reports) {}

  async show(id: string): Promise<void> {
    const check = await this.fetch(id);
    this.shown = check.marker;
    // A stale finding's file may be gone, which the report then says.
    await goTo(check.marker.focus).catch(() => undefined);
    await this.reports.show(title, reportOf(check));
  }

  /** Keeps the report true after a verdict or an edit, and closes it once its finding is gone. */
  async follow(groups: Group[]): Promise<void> {
    const before = this.shown;
    if (!before) {
      return;
    }
    const now = groups.flatMap((group) => group.markers).find(({ id }) => id === before.id);
    this.shown = now;
    if (!now) {
      await this.reports.close(title);
    } else if (now.state !== before.state || now.start_line !== before.start_line) {
      this.reports.update(title, reportOf(await this.fetch(now.id)));
    }
  }

  private async fetch(id: string): Promise<Check> {
    return (await this.server.ready()).sendRequest(checkRequest, { id });
  }
}

function reportOf(check: Check): Report {
  const { marker } = check;
  const links = new Map<string, Location>();
  let { text } = check;
  for (const place of [marker, ...(marker.rivals ?? []), ...(marker.callers ?? [])]) {
    const address = `${place.path}:${place.start_line}`;
    // Deep paths would bury the names of the rivals and callers.
    const short = address.replace(/^(?:[^/]+\/){2,}(?=[^/]+\/[^/]+$)/, "…/");
    const label = place === marker || links.has(short) ? address : short;
    text = text.replaceAll(`, ${address}`, () => `, ${label}`);
    links.set(label, place.location);
  }
  const verdicts = [
    { state: "confirmed", title: "$(check)\u00a0Confirm", command: "isolate.confirm" },
    { state: "rejected", title: "$(close)\u00a0Reject", command: "isolate.reject" },
  ];
  const buttons = verdicts.filter(({ state }) => state !== marker.state).map(({ title, command }) => ({ title, command, arguments: [{ id: marker.id }] }));
  return { text, links: [...links].map(([label, location]) => ({ label, location })), buttons };
}
