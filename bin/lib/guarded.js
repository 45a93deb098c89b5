import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { endGroup, exitStatus, signalGroup } from "./process-group.js";

const GUARD = fileURLToPath(new URL("guard.js", import.meta.url));

/** @type {typeof import("./guarded.d.ts").spawnGuarded} */
export function spawnGuarded(command, args, options = {}) {
  const { env, cwd, stdin = "ignore", stdout = "inherit", stderr = "inherit", graceMs = 3000 } = options;
  // Detached, so that a signal to this process's whole group cannot take the guard along.
  const child = spawn(process.execPath, [GUARD, String(graceMs), command, ...args], {
    env,
    cwd,
    detached: true,
    stdio: [stdin, stdout, stderr, "pipe"],
  });
  const lifeline = child.stdio[3];
  const group = new Promise((resolve) => {
    lifeline.on("data", (pid) => resolve(Number(pid)));
    lifeline.on("close", () => resolve(undefined)).on("error", () => resolve(undefined));
  });
  let running = true;
  const exited = new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("exit", async (code, signal) => {
      running = false;
      // The guard itself was killed, so its work falls to this process.
      if (signal !== null && (await group)) await endGroup(await group, graceMs);
      resolve(exitStatus(code, signal));
    });
  });
  return {
    child,
    exited,
    async signal(name) {
      if ((await group) && running) signalGroup(await group, name);
    },
    async stop() {
      if (running) lifeline.end();
      await exited;
    },
  };
}
