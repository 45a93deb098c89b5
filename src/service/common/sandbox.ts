import { createSandbox } from "../../engine/checkers/sandbox/index.ts";
import quickjs from "../../engine/checkers/sandbox/quickjs.wasm";

/** Workers compile WebAssembly only as an imported module. */
export const sandbox = createSandbox(quickjs);
