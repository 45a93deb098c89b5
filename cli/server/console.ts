import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, stop } from "esbuild";
import { CAIRN_COMMAND, ROOT } from "../root.ts";

const SCALAR = "node_modules/@scalar/api-reference/dist/browser/standalone.js";

/** Replaces `folder` with the static assets of the console and of the API reference. */
export async function buildConsole(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(ROOT, "console/public"), folder, { recursive: true });
  // An installed package has Scalar's script in console/public already, and not its 280 MB of dependencies.
  const scalar = join(folder, "assets/scalar.js");
  if (!existsSync(scalar)) cpSync(join(ROOT, SCALAR), scalar);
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
    define: { CAIRN_COMMAND: JSON.stringify(CAIRN_COMMAND) },
    loader: { ".woff2": "file" },
    logLevel: "silent",
  }).finally(stop);
}
