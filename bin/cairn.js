#!/usr/bin/env node
// The command of an installed package. Like the launcher, it starts on Node 18 and finds a Node that is recent enough.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findNode } from "./lib/node.js";
import { environmentFor, log, runInForeground, start } from "./lib/start.js";

const main = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const { XDG_CACHE_HOME = "" } = process.env;
const toolchain = join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), ".cache"), "cairn", "toolchain");

await start(async (args) => {
  if (!existsSync(main)) {
    throw new Error("This copy of Cairn was never built. Install or pack it again with --ignore-scripts=false.");
  }
  const node = await findNode(toolchain, log);
  return runInForeground([node, main, ...args], { env: environmentFor(dirname(node)) });
});
