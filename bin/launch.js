// Usage: node bin/launch.js TARGET ...ARGS, where TARGET is a .ts file of the project or a program of its dependencies.
// It runs before anything is installed, so it and bin/lib/ are plain JavaScript for Node 18, with no dependencies.
import { existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { installDependencies } from "./lib/dependencies.js";
import { spawnGuarded } from "./lib/guarded.js";
import { findNode } from "./lib/node.js";
import { whenNpmEnds } from "./lib/npm-parent.js";
import { forwardSignals } from "./lib/signals.js";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const toolchain = join(root, ".toolchain");
const programs = join(root, "node_modules", ".bin");
const log = (line) => console.error(line);

function environmentFor(node) {
  // INIT_CWD is spent here: a launcher further down must not take it for its own.
  const { INIT_CWD: _, ...inherited } = process.env;
  return {
    ...inherited,
    PATH: [dirname(node), programs, inherited.PATH].filter(Boolean).join(delimiter),
    WRANGLER_SEND_METRICS: "false",
    WRANGLER_HIDE_BANNER: "true",
    CLOUDFLARE_CF_FETCH_ENABLED: "false",
  };
}

/** npm moves to the project's root, and leaves the folder where the user typed the command in INIT_CWD. */
function userFolder() {
  return (process.cwd() === root && process.env.INIT_CWD) || process.cwd();
}

function commandFor(target, node) {
  const isSource = target.endsWith(".ts");
  const path = resolve(isSource ? root : programs, target);
  if (!existsSync(path)) throw new Error(`Cannot run ${target}: ${path} does not exist.`);
  return isSource ? { line: [node, path], cwd: userFolder() } : { line: [path], cwd: root };
}

async function launch([target, ...args]) {
  if (!target) throw new Error("Usage: node bin/launch.js FILE.ts|PROGRAM [arguments]");
  if (process.platform === "win32") throw new Error("Cairn runs on Linux and macOS. On Windows, run it in WSL.");
  whenNpmEnds(() => process.exit(1));

  const node = await findNode(toolchain, log);
  const env = environmentFor(node);
  await installDependencies({ root, toolchain, env, log });

  const { line, cwd } = commandFor(target, node);
  const [command, ...rest] = [...line, ...args];
  // Longer than the guards below it wait, so that a server has time to stop what it started.
  const program = spawnGuarded(command, rest, { cwd, env, stdin: "inherit", graceMs: 5000 });
  forwardSignals(program);
  return program.exited;
}

try {
  process.exitCode = await launch(process.argv.slice(2));
} catch (error) {
  log(error.message);
  process.exitCode = 1;
}
