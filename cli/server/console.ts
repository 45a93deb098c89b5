import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, stop } from "esbuild";
import { ROOT } from "../root.ts";

/** Replaces `folder` with the console's static assets. */
export async function buildConsole(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(ROOT, "console/public"), folder, { recursive: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: ["console/main.tsx"],
    outdir: join(folder, "assets"),
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2024",
    // Given here because esbuild reads no tsconfig.json under node_modules, where an installed package is.
    jsx: "automatic",
    jsxImportSource: "preact",
    loader: { ".woff2": "file" },
    logLevel: "silent",
  }).finally(stop);
}
