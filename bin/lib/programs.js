import { accessSync, constants, existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { spawnGuarded } from "./guarded.js";
import { withLock } from "./lock.js";

// A conda environment holds its own path, so it cannot be built aside and renamed. This file is written last instead.
const COMPLETE = ".complete";

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** @type {typeof import("./programs.d.ts").findOnPath} */
export function findOnPath(name, env) {
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isProgram);
}

/** micromamba's own installer makes it a shell function, and leaves the program's path in MAMBA_EXE. */
function findMicromamba(env) {
  const named = env.MAMBA_EXE ?? "";
  return findOnPath("micromamba", env) ?? (basename(named) === "micromamba" && isProgram(named) ? named : undefined);
}

async function createEnvironment(micromamba, { spec, prefix, env, signal }) {
  signal?.throwIfAborted();
  rmSync(prefix, { recursive: true, force: true });
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge", spec];
  const { child, exited, stop } = spawnGuarded(micromamba, args, { env, stdout: "ignore", stderr: "pipe" });
  signal?.addEventListener("abort", stop);
  const [status, output] = await Promise.all([exited, text(child.stderr)]);
  signal?.removeEventListener("abort", stop);
  signal?.throwIfAborted();
  if (status !== 0) {
    const reason = output.trim().split("\n").slice(-3).join(" ").replace(/\s+/g, " ");
    throw new Error(`micromamba could not install ${spec} (${reason || `status ${status}`})`);
  }
  writeFileSync(join(prefix, COMPLETE), spec);
}

/** @type {typeof import("./programs.d.ts").fromCondaForge} */
export async function fromCondaForge(request) {
  const { program, prefix, env, log, signal } = request;
  const path = join(prefix, "bin", program);
  const isInstalled = () => existsSync(join(prefix, COMPLETE)) && isProgram(path);
  if (isInstalled()) return path;
  const micromamba = findMicromamba(env);
  if (!micromamba) return undefined;
  const install = async () => {
    if (isInstalled()) return;
    log(`Installing ${request.title} from conda-forge into ${prefix}`);
    await createEnvironment(micromamba, request);
  };
  const onWait = () => log(`Waiting for another process that is installing ${request.title}`);
  await withLock(`${prefix}.lock`, install, { onWait, signal });
  return path;
}
