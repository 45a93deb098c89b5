import { delimiter } from "node:path";
import { spawnGuarded } from "./guarded.js";
import { whenNpmEnds } from "./npm-parent.js";
import { forwardSignals } from "./signals.js";

export const log = (line) => console.error(line);

/** This process's environment, with `folders` first on the PATH. */
export function environmentFor(...folders) {
  // INIT_CWD is spent here: a launcher further down must not take it for its own.
  const { INIT_CWD: _, ...inherited } = process.env;
  return {
    ...inherited,
    PATH: [...folders, inherited.PATH].filter(Boolean).join(delimiter),
    WRANGLER_SEND_METRICS: "false",
    WRANGLER_HIDE_BANNER: "true",
    CLOUDFLARE_CF_FETCH_ENABLED: "false",
  };
}

/** Runs a program with this process's streams and signals, and gives its status. */
export function runInForeground([command, ...args], { cwd, env }) {
  // Longer than the guards below it wait, so that a server has time to stop what it started.
  const program = spawnGuarded(command, args, { cwd, env, stdin: "inherit", graceMs: 5000 });
  forwardSignals(program);
  return program.exited;
}

/** Calls `main` with the arguments, and ends with the status that it gives. */
export async function start(main) {
  try {
    if (process.platform === "win32") throw new Error("Cairn runs on Linux and macOS. On Windows, run it in WSL.");
    whenNpmEnds(() => process.exit(1));
    process.exitCode = await main(process.argv.slice(2));
  } catch (error) {
    log(error.message);
    process.exitCode = 1;
  }
}
