import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { spawnGuarded } from "./guarded.js";
import { withLock } from "./lock.js";

// npm writes this last, as its record of what it installed.
const INSTALLED = "node_modules/.package-lock.json";
// No install script is needed, and ax's would write files into the project.
const INSTALL = ["ci", "--include=dev", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"];
const STDERR = 2;

function readPackages(file) {
  try {
    return JSON.parse(readFileSync(file, "utf8")).packages;
  } catch {
    return undefined;
  }
}

/** Reads npm's `os` and `cpu` lists, in which `!name` excludes. */
function allows(list, value) {
  if (!list) return true;
  return !list.includes(`!${value}`) && (list.includes(value) || list.every((entry) => entry.startsWith("!")));
}

/** Whether node_modules holds what package-lock.json asks for, built for this platform. */
export function areInstalled(root) {
  const wanted = readPackages(join(root, "package-lock.json"));
  const installed = readPackages(join(root, INSTALLED));
  if (!wanted || !installed) return false;
  return Object.entries(wanted).every(([path, entry]) => {
    if (path === "") return true;
    const found = installed[path];
    if (!found) return entry.optional === true;
    return (
      found.version === entry.version &&
      allows(entry.os, process.platform) &&
      allows(entry.cpu, process.arch) &&
      existsSync(join(root, path, "package.json"))
    );
  });
}

export async function installDependencies({ root, toolchain, env, log }) {
  if (areInstalled(root)) return;
  const install = async () => {
    if (areInstalled(root)) return;
    log("Installing dependencies");
    // Without its record, an install that is cut short can never pass for a whole one.
    rmSync(join(root, INSTALLED), { force: true });
    const status = await spawnGuarded("npm", INSTALL, { cwd: root, env, stdout: STDERR }).exited;
    if (status !== 0) throw new Error(`Could not install the dependencies: \`npm ci\` ended with status ${status}.`);
  };
  const onWait = () => log("Waiting for another process that is installing dependencies");
  await withLock(join(toolchain, "dependencies.lock"), install, { onWait });
}
