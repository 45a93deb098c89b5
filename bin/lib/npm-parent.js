import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const POLL_MS = 500;
const NPM = /^npm( |$)/;
const SHELL_COMMAND = /^\S*sh -c /;

/** A process's parent and command line, or undefined if it has ended. */
function describe(pid) {
  try {
    if (process.platform === "linux") {
      const [, parent] = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"));
      return { parent: Number(parent), command: readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ") };
    }
    const line = execFileSync("ps", ["-o", "ppid=,command=", "-p", String(pid)], { encoding: "utf8" });
    const [, parent, command] = /(\d+)\s+(.*)/.exec(line);
    return { parent: Number(parent), command };
  } catch {
    return undefined;
  }
}

/** A test of whether the npm that started this process is gone. Undefined if no npm did. */
function testForNpm() {
  const pid = process.ppid;
  const above = describe(pid);
  if (!above) return undefined;
  if (NPM.test(above.command)) return () => process.ppid !== pid;
  // Some shells stay between npm and its script, and outlive a killed npm.
  if (!SHELL_COMMAND.test(above.command) || !NPM.test(describe(above.parent)?.command ?? "")) return undefined;
  return () => process.ppid !== pid || (describe(pid) ?? above).parent !== above.parent;
}

/** Calls back when the npm that runs this script ends. Any other parent may leave, as a shell does after `nohup`. */
export function whenNpmEnds(callback) {
  const isGone = testForNpm();
  if (!isGone) return;
  const timer = setInterval(() => {
    if (!isGone()) return;
    clearInterval(timer);
    callback();
  }, POLL_MS).unref();
}
