import { expect, test } from "vitest";
import { startProgress } from "./progress.ts";

function report(watcher) {
  const progress = startProgress("downloaded", 2e9, watcher);
  for (const done of [0.1e9, 0.5e9, 0.51e9, 2e9]) progress.update(done);
  progress.end();
}

test("a log gets a line for each new tenth", () => {
  const lines = [];
  report({ log: (line) => lines.push(line) });
  expect(lines).toEqual(["  downloaded: 20% of 2.0 GB", "  downloaded: 100% of 2.0 GB"]);
});

test("a terminal gets one line, redrawn", () => {
  let screen = "";
  report({ log: () => expect.unreachable(), terminal: { write: (text) => (screen += text) } });
  expect(screen).toBe(`${[5, 25, 100].map((percent) => `\r\x1b[K  downloaded: ${percent}% of 2.0 GB`).join("")}\n`);
});
