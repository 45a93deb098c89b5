// npm's `prepare`: builds dist/ for `npm pack` and for an install from git, on whichever Node runs npm.
// dist/ mirrors the checkout, so that every path relative to the root holds in both.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { installDependencies } from "./lib/dependencies.js";
import { log } from "./lib/start.js";

/** Copied whole: esbuild bundles the Worker and its pages from their sources when they are served or deployed. */
const SOURCES = ["src", "client", "console", "evals/generators", "examples", "migrations", "wrangler.toml", "bin/lib"];
/** Run by Node. The compiler writes the modules that the command reaches, and other files are copied. */
const COMPILED = ["cli", "evals", "optimizer"];
/** The API reference needs only this file of Scalar, so it is shipped in place of the dependency. */
const SCALAR = "node_modules/@scalar/api-reference/dist/browser/standalone.js";
const TEST_FILE = /\.test\.tsx?$|[/\\]__snapshots__$/;
const STDERR = 2;

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const dist = join(root, "dist");

/** npm also runs `prepare` when a checkout installs its own dependencies, and a checkout needs no build. */
function isOwnInstall({ npm_command, npm_config_global, INIT_CWD = "" }) {
  return (
    /^(install|ci)/.test(npm_command ?? "") && npm_config_global !== "true" && `${INIT_CWD}/`.startsWith(`${root}/`)
  );
}

function copy(paths, isWanted) {
  for (const path of paths.filter((name) => existsSync(join(root, name)))) {
    cpSync(join(root, path), join(dist, path), { recursive: true, filter: isWanted });
  }
}

function compile(project) {
  const compiler = join(root, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [compiler, "--project", join(root, "bin", project)], {
    stdio: ["ignore", STDERR, STDERR],
  });
}

if (!isOwnInstall(process.env)) {
  // Options of the npm that called must not turn this install into something else.
  const env = { ...process.env, npm_config_global: "false", npm_config_dry_run: "false" };
  await installDependencies({ root, toolchain: join(root, ".toolchain"), env, log });
  rmSync(dist, { recursive: true, force: true });
  copy(SOURCES, (path) => !TEST_FILE.test(path));
  copy(COMPILED, (path) => !TEST_FILE.test(path) && !path.endsWith(".ts"));
  cpSync(join(root, SCALAR), join(dist, "console/public/assets/scalar.js"));
  compile("tsconfig.modules.json");
  compile("tsconfig.types.json");
}
