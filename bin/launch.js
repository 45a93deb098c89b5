// Usage: node bin/launch.js TARGET ...ARGS, where TARGET is a .ts file of the project or a program of its dependencies.
// It runs before anything is installed, so it and bin/lib/ are plain JavaScript for Node 18, with no dependencies.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { installDependencies } from "./lib/dependencies.js";
import { findNode } from "./lib/node.js";
import { environmentFor, log, runInForeground, start } from "./lib/start.js";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const toolchain = join(root, ".toolchain");
const programs = join(root, "node_modules", ".bin");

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

await start(async ([target, ...args]) => {
  if (!target) throw new Error("Usage: node bin/launch.js FILE.ts|PROGRAM [arguments]");
  const node = await findNode(toolchain, log);
  const env = environmentFor(dirname(node), programs);
  await installDependencies({ root, toolchain, env, log });

  const { line, cwd } = commandFor(target, node);
  return runInForeground([...line, ...args], { cwd, env });
});
