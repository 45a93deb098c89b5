import { join } from "node:path";
import { fromCondaForge } from "./programs.js";

/** Node 22.19 and later will do, but for the short-lived 23 and for builds that leave out TypeScript. */
export function isRecentNode(version, runsTypeScript) {
  const [major, minor] = version.split(".").map(Number);
  return Boolean(runsTypeScript) && (major >= 24 || (major === 22 && minor >= 19));
}

/** The path of a Node that can run the project: this one, or one installed under `toolchain`. */
export async function findNode(toolchain, log) {
  if (isRecentNode(process.versions.node, process.features.typescript)) return process.execPath;
  const advice = `Cairn cannot run on this Node (${process.version}): install Node 24`;
  const node = await fromCondaForge({
    title: "Node 24",
    spec: "nodejs=24",
    program: "node",
    prefix: join(toolchain, "node"),
    env: process.env,
    log,
  }).catch((error) => {
    throw new Error(`${advice}, since ${error.message}.`);
  });
  if (!node) throw new Error(`${advice} (https://nodejs.org), or micromamba, through which Cairn fetches it.`);
  return node;
}
