import { execFile } from "node:child_process";
import { cp, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { ROOT } from "../../cli/root.ts";
import { environment, MAIN } from "../cli/command.ts";
import type { Script } from "./pages.ts";

const SHELL = join(import.meta.dirname, "shell.sh");
const ONE_SERVER = pathToFileURL(join(import.meta.dirname, "one-server.ts"));
const EXPORTS = { index: "client/index.ts", verify: "cli/verify.ts" };
const CLIENTS = ["openai", "ai", "@ai-sdk/openai", "@langchain/openai"];
const SCRIPT_TIMEOUT_MS = 170_000;

/** Makes `cairn` and `cairn/verify` importable from the folder. */
async function linkPackage(folder: string): Promise<void> {
  const home = join(folder, "node_modules/cairn");
  await mkdir(home, { recursive: true });
  const exports = { ".": "./index.js", "./verify": "./verify.js" };
  await writeFile(join(home, "package.json"), JSON.stringify({ type: "module", exports }));
  for (const [name, path] of Object.entries(EXPORTS)) {
    await writeFile(join(home, `${name}.js`), `export * from "${pathToFileURL(join(ROOT, path))}";`);
  }
}

async function linkClients(folder: string): Promise<void> {
  for (const name of CLIENTS) {
    const link = join(folder, "node_modules", name);
    await mkdir(dirname(link), { recursive: true });
    await symlink(join(ROOT, "node_modules", name), link);
  }
}

/** Pastes the scripts in turn, in a new folder. Gives what they print, and throws at the first that fails. */
export async function paste(scripts: Script[], url: string, apiKey: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "cairn-docs-"));
  const settings = {
    PATH: process.env.PATH ?? "",
    CAIRN_URL: url,
    CAIRN_API_KEY: apiKey,
    EDITOR: "true",
    NODE_OPTIONS: `--import=${ONE_SERVER}`,
    DOCS_NODE: process.execPath,
    DOCS_MAIN: MAIN,
  };
  const options = { cwd: folder, env: environment({ folder, env: settings }), timeout: SCRIPT_TIMEOUT_MS };
  let printed = "";
  try {
    await cp(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
    await linkPackage(folder);
    await linkClients(folder);
    for (const { runner, source } of scripts) {
      const [program, ...args] =
        runner === "bash" ? (["bash", SHELL, "./example.sh"] as const) : ([process.execPath, "example.mts"] as const);
      // These two stand for the address and the key that `npm start` prints.
      const filled = source.replaceAll("http://127.0.0.1:8787", url).replaceAll("cairn_…", apiKey);
      await writeFile(join(folder, args.at(-1) ?? ""), filled);
      const running = promisify(execFile)(program, args, options);
      running.child.stdin?.end();
      const { stdout } = await running.catch((error: Error & { stdout: string }) => {
        throw new Error(`${error.message}\nIts output ended with:\n${error.stdout.slice(-1500)}`);
      });
      printed += stdout;
    }
    return printed;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
