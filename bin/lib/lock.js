import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const HEARTBEAT_MS = 2000;
const SILENCE_MS = 120_000;
const HOST = encodeURIComponent(hostname());

/** A claim lapses when its process is gone. Silence decides for other machines, and for ids that were used again. */
function hasLapsed(folder, name) {
  const [pid, host] = name.split("@");
  try {
    if (host === HOST) process.kill(Number(pid), 0);
  } catch (error) {
    if (error.code === "ESRCH") return true;
  }
  const stats = statSync(join(folder, name), { throwIfNoEntry: false });
  return !stats || Date.now() - stats.mtimeMs > SILENCE_MS;
}

/** Each contender writes its claim before it looks for others, so two can both lose but never both win. */
function claim(folder, name) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), "");
  for (const other of readdirSync(folder).filter((entry) => entry !== name)) {
    if (!hasLapsed(folder, other)) {
      rmSync(join(folder, name), { force: true });
      return false;
    }
    rmSync(join(folder, other), { force: true });
  }
  return true;
}

/** @type {typeof import("./lock.d.ts").withLock} */
export async function withLock(folder, work, { onWait, signal } = {}) {
  const name = `${process.pid}@${HOST}@${randomUUID()}`;
  for (let tries = 0; !claim(folder, name); tries++) {
    if (tries === 0) onWait?.();
    await sleep(100 + Math.random() * 200, undefined, { signal });
  }
  const heartbeat = setInterval(() => utimes(join(folder, name), new Date(), new Date(), () => {}), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(join(folder, name), { force: true });
  }
}
