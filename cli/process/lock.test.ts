import { spawn } from "node:child_process";
import { once } from "node:events";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withLock } from "../../bin/lib/lock.js";
import { firstJsonLine, temporaryFolder, writeFiles } from "./test-support.ts";

test("waits for a holder, and takes over once it is killed", async () => {
  const folder = temporaryFolder();
  const script = `import { withLock } from ${JSON.stringify(new URL("../../bin/lib/lock.js", import.meta.url))};
    await withLock(${JSON.stringify(folder)}, () => new Promise(() => console.log("[]")));`;
  const holder = spawn(process.execPath, ["--input-type=module", "-e", script]);
  await firstJsonLine(holder.stdout);
  const exit = once(holder, "exit");
  const holderWhenMine = await withLock(folder, async () => holder.killed, { onWait: () => holder.kill("SIGKILL") });
  expect(holderWhenMine).toBe(true);
  await exit;
});

test("another machine's claim holds until it falls silent", async () => {
  const folder = temporaryFolder();
  writeFiles(folder, { "1@elsewhere@x": "" });
  const controller = new AbortController();
  const options = { onWait: () => controller.abort(), signal: controller.signal };
  await expect(withLock(folder, async () => "mine", options)).rejects.toThrow("aborted");
  utimesSync(join(folder, "1@elsewhere@x"), 0, 0);
  expect(await withLock(folder, async () => "mine")).toBe("mine");
});
