// Usage: node guard.js GRACE_MS COMMAND ...ARGS, with a pipe to the parent on descriptor 3.
// The system closes that pipe however the parent ends, so the program's group ends with it even after `kill -9`.
import { spawn } from "node:child_process";
import { Socket } from "node:net";
import { endGroup, exitStatus } from "./process-group.js";

const COMMAND_NOT_FOUND = 127;
const [graceMs, command, ...args] = process.argv.slice(2);

let ending;
function end() {
  ending ??= program.pid === undefined ? Promise.resolve() : endGroup(program.pid, Number(graceMs));
  return ending;
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, end);

const program = spawn(command, args, { stdio: "inherit", detached: true });
program.on("error", (error) => {
  console.error(`Could not run ${command}: ${error.message}`);
  process.exit(COMMAND_NOT_FOUND);
});
program.on("exit", async (code, signal) => {
  await end();
  process.exit(exitStatus(code, signal));
});

const parent = new Socket({ fd: 3 });
parent.on("end", end).on("error", end).resume();
if (program.pid !== undefined) parent.write(String(program.pid));
