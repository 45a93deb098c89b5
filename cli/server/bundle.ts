import { build, stop } from "esbuild";
import { ROOT } from "../root.ts";
import { readWranglerConfig } from "./wrangler-config.ts";

/** The Worker as one module, built as wrangler builds it. */
export async function bundleWorker(): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [readWranglerConfig().main],
    bundle: true,
    format: "esm",
    target: "es2024",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*", "node:*"],
    keepNames: true,
    write: false,
    logLevel: "silent",
  }).finally(stop);
  return outputFiles.map((file) => file.text).join("");
}
