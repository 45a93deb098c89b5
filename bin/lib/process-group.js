import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 20;

/** Signals every process of a group. False when none is left. */
export function signalGroup(group, signal) {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

/** Asks a group to end, and kills what is left of it after `graceMs`. */
export async function endGroup(group, graceMs) {
  signalGroup(group, "SIGTERM");
  // A suspended process acts on SIGTERM only once it runs again.
  signalGroup(group, "SIGCONT");
  const deadline = Date.now() + graceMs;
  while (signalGroup(group, 0)) {
    if (Date.now() >= deadline) {
      signalGroup(group, "SIGKILL");
      return;
    }
    await sleep(POLL_MS);
  }
}

/** The status that a shell would report: the exit code, or 128 plus the signal's number. */
export function exitStatus(code, signal) {
  return code ?? 128 + constants.signals[signal];
}
