import { build, type Plugin, stop } from "esbuild";
import { ROOT } from "../root.ts";
import { readWranglerConfig } from "./wrangler-config.ts";

/** The Worker's one import of WebAssembly, from the root. It stays a module of its own. */
export const SANDBOX_MODULE = "src/engine/checkers/sandbox/quickjs.wasm";

const keepWasmApart: Plugin = {
  name: "wasm",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/quickjs\.wasm$/ }, () => ({ path: `./${SANDBOX_MODULE}`, external: true })),
};

/** The Worker's JavaScript as one module, built as wrangler builds it. */
export async function bundleWorker(): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [readWranglerConfig().main],
    bundle: true,
    format: "esm",
    target: "es2024",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*", "node:*"],
    plugins: [keepWasmApart],
    keepNames: true,
    write: false,
    logLevel: "silent",
  }).finally(stop);
  return outputFiles.map((file) => file.text).join("");
}
