// Beside VS Code's own TypeScript server, which knows what our graph cannot.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** It must be there before the window opens. */
export function writeFiles({ root }) {
  writeFileSync(join(root, "bound.ts"), "export const bound = (size: number) =>\n  Math.max(size, 1);\n");
}

export async function askPeers(w) {
  await w.step("a name from outside opens where the editor's own server says", async () => {
    await w.open("bound.ts", 2, 9);
    // The first questions may come while that server is still loading.
    const offer = w.all(".notification-list-item", "declared outside the workspace", "Open It");
    await w.insist(() => w.run("Isolate: Find Where This Is Implemented"), offer);
    await w.press(offer.first(), "Open It");
    await w.see(".editor-group-container.active .tab.active", /lib\..*\.d\.ts/);
    await w.code("max(...values");
    await w.run("Notifications: Clear All Notifications");
  });
}
