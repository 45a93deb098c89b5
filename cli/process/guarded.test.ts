import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { spawnGuarded } from "./guarded.ts";
import { isRunning } from "./is-running.ts";
import { firstJsonLine } from "./test-support.ts";

// A program and its child, both deaf to SIGTERM. It prints their ids.
const STUBBORN = ["-c", 'trap "" TERM; sleep 600 & echo "[$$,$!]"; wait'];
const allEnded = (pids) => expect.poll(() => pids.filter(isRunning)).toEqual([]);

test("passes on the environment, the streams and the exit code", async () => {
  const { child, exited } = spawnGuarded("sh", ["-c", 'read line; echo "$GREETING $line"; exit 7'], {
    env: { ...process.env, GREETING: "hello" },
    stdin: "pipe",
    stdout: "pipe",
  });
  child.stdin.end("world\n");
  expect(await text(child.stdout)).toBe("hello world\n");
  expect(await exited).toBe(7);
});

test("reports a missing program as a shell does", async () => {
  const { child, exited } = spawnGuarded("/no/such/program", [], { stderr: "pipe" });
  expect(await text(child.stderr)).toContain("Could not run /no/such/program");
  expect(await exited).toBe(127);
});

test("stop ends a group that ignores SIGTERM, and can be called again", async () => {
  const guarded = spawnGuarded("sh", STUBBORN, { stdout: "pipe", graceMs: 100 });
  const pids = await firstJsonLine(guarded.child.stdout);
  expect(pids.filter(isRunning)).toHaveLength(2);
  await guarded.stop();
  await guarded.stop();
  expect(await guarded.exited).toBe(137);
  await allEnded(pids);
});

test("stop works before the program has started", async () => {
  const guarded = spawnGuarded("sleep", ["600"]);
  await guarded.stop();
  expect(await guarded.exited).toBe(143);
});

test("ends what a program leaves behind", async () => {
  const guarded = spawnGuarded("sh", ["-c", 'sleep 600 & echo "[$!]"'], { stdout: "pipe", graceMs: 100 });
  const pids = await firstJsonLine(guarded.child.stdout);
  expect(await guarded.exited).toBe(0);
  await allEnded(pids);
});

test("ends the group when the guard is killed", async () => {
  const guarded = spawnGuarded("sh", STUBBORN, { stdout: "pipe", graceMs: 100 });
  const pids = await firstJsonLine(guarded.child.stdout);
  await guarded.signal("SIGCONT");
  guarded.child.kill("SIGKILL");
  await guarded.exited;
  await allEnded(pids);
});

test.each([
  ["the parent", 1],
  ["the parent's whole group", -1],
])("ends the group after kill -9 of %s", async (_, sign) => {
  const script = `import { spawnGuarded } from ${JSON.stringify(new URL("guarded.ts", import.meta.url))};
    spawnGuarded("sh", ${JSON.stringify(STUBBORN)}, { graceMs: 100 });`;
  const parent = spawn(process.execPath, ["--input-type=module", "-e", script], { detached: true });
  const pids = await firstJsonLine(parent.stdout);
  expect(pids.filter(isRunning)).toHaveLength(2);
  process.kill(sign * parent.pid, "SIGKILL");
  await allEnded(pids);
});
