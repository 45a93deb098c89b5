import { readFileSync } from "node:fs";
import { createSandbox } from "../src/engine/checkers/sandbox/index.ts";

const wasm = readFileSync(new URL("../src/engine/checkers/sandbox/quickjs.wasm", import.meta.url));

/** The sandbox for whatever runs in Node. */
export const sandbox = createSandbox(new WebAssembly.Module(wasm));
