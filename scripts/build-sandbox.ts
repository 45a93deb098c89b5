import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { meter } from "./sandbox/meter.ts";

const PACKAGE = dirname(createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/package.json"));
export const SANDBOX_FOLDER = join(import.meta.dirname, "../src/engine/checkers/sandbox");

/** The files that are committed beside the sandbox, by name. */
export function buildSandbox(): Record<string, Uint8Array> {
  return {
    "quickjs.wasm": meter(readFileSync(join(PACKAGE, "dist/emscripten-module.wasm"))),
    "quickjs.LICENSE": readFileSync(join(PACKAGE, "LICENSE")),
  };
}

if (process.argv[1] === import.meta.filename) {
  for (const [name, bytes] of Object.entries(buildSandbox())) writeFileSync(join(SANDBOX_FOLDER, name), bytes);
}
