import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Guarded, spawnGuarded } from "../../cli/process/guarded.ts";
import { writeFiles } from "../../cli/process/test-support.ts";
import { ROOT } from "../../cli/root.ts";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "cairn-package-")));
const app = join(scratch, "app");
const installed = join(app, "node_modules/cairn");
const command = join(app, "node_modules/.bin/cairn");
/** None of the developer's own settings. */
const env = { PATH: process.env.PATH, HOME: scratch };
let server: Guarded | undefined;
let welcome = "";

async function run(program, args, options = {}) {
  const { stdout } = await promisify(execFile)(program, args, { cwd: app, env, ...options }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** A copy is packed, so that the checkout is left with no build. */
async function pack() {
  const copy = join(scratch, "checkout");
  const isOwn = (path) => !/^(node_modules|dist|\.git|\.toolchain|\.cairn|\.wrangler)$/.test(relative(ROOT, path));
  cpSync(ROOT, copy, { recursive: true, filter: isOwn });
  // A link for each entry: through a link to the whole folder, an install in the copy would empty the checkout's.
  mkdirSync(join(copy, "node_modules"));
  for (const entry of readdirSync(join(ROOT, "node_modules"))) {
    symlinkSync(join(ROOT, "node_modules", entry), join(copy, "node_modules", entry));
  }
  const packed = await run("npm", ["pack", "--silent"], { cwd: copy, env: process.env });
  return join(copy, packed.trim());
}

beforeAll(async () => {
  mkdirSync(app);
  writeFiles(app, { "package.json": '{"type": "module"}' });
  const install = ["install", await pack(), "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"];
  await run("npm", [...install, "--prefix", app], { env: process.env });
  rmSync(join(scratch, "checkout"), { recursive: true });

  server = spawnGuarded(command, ["serve", "--simulate", "--port", "0"], { cwd: app, env, stdout: "pipe" });
  for await (const line of createInterface({ input: server.child.stdout })) {
    welcome += `${line}\n`;
    if (line.startsWith("curl")) return;
  }
  throw new Error(`The server ended after printing: ${welcome}`);
});

afterAll(async () => {
  await server?.stop();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

const printed = (label) => new RegExp(`^${label} +(\\S+)`, "m").exec(welcome)[1];

test("the curl line that the server prints gets a checked answer", async () => {
  const answer = await run("sh", ["-c", /^curl .*/m.exec(welcome)[0]]);
  expect(JSON.parse(answer)).toMatchObject({ status: "completed", verification: "checked" });
});

test("the link that the server prints opens the console", async () => {
  expect(await (await fetch(printed("Console"))).text()).toContain("/assets/main.js");
  expect(await (await fetch(`${printed("Address")}/assets/main.js`)).text()).toContain("Playground");
});

test("the console gives commands in a form that runs beside the package", async () => {
  const script = await (await fetch(`${printed("Address")}/assets/main.js`)).text();
  const [npx, ...args] = /"(npx [^"]*cairn)"/.exec(script)[1].split(" ");
  expect(await run(npx, [...args, "program", "list", "--json"])).toContain('"general"');
});

test("the API reference has its script, though Scalar is not installed", async () => {
  expect(await (await fetch(`${printed("Address")}/docs`)).text()).toContain("/assets/scalar.js");
  expect(await (await fetch(`${printed("Address")}/assets/scalar.js`)).text()).toContain("createApiReference");
  expect(existsSync(join(app, "node_modules/@scalar"))).toBe(false);
});

test("the data folder is in the working folder, hidden from git", () => {
  expect(printed("Data")).toBe(join(app, ".cairn"));
  expect(readdirSync(join(app, ".cairn"))).toEqual(expect.arrayContaining([".gitignore", "credentials.json"]));
});

test("it ships licences and no tests", () => {
  expect(existsSync(join(installed, "LICENSE"))).toBe(true);
  expect(existsSync(join(installed, "dist/src/engine/checkers/sandbox/quickjs.LICENSE"))).toBe(true);
  const files = readdirSync(installed, { recursive: true }).filter((path) => !path.startsWith("node_modules"));
  expect(files.filter((path) => /\.test\.|test-support|stand-in|(^|\/)test\/|\.dev\.vars$/.test(path))).toEqual([]);
});

test("every module that the command can load finds its imports", async () => {
  const entryPoints = [join(installed, "dist/cli/**/*.js")];
  const options = { bundle: true, platform: "node", format: "esm", write: false, outdir: scratch, metafile: true };
  const { metafile } = await build({ entryPoints, packages: "external", ...options });
  const imported = Object.values(metafile.inputs).flatMap(({ imports }) => imports.filter(({ external }) => external));
  const packages = new Set(imported.map(({ path }) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]));
  const { dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  expect(packages).toContain("commander");
  expect([...packages].filter((name) => !name.startsWith("node:") && !(name in dependencies))).toEqual([]);
});

test("`cairn solve` finds the server, and `cairn verify` accepts its receipt", async () => {
  await run(command, ["solve", "--program", "game24", "--receipt", "receipt.json", "4 9 10 13"]);
  const report = JSON.parse(await run(command, ["verify", "receipt.json", "--json"]));
  expect(report).toMatchObject({ ok: true, verification: "proved" });
});

test("`cairn deploy --dry-run` builds the Worker with wrangler, outside the package", async () => {
  const model = { MODEL_BASE_URL: "https://models.example.com/v1", MODEL_NAME: "a-model" };
  const plan = await run(command, ["deploy", "--dry-run", "--json"], { env: { ...env, ...model } });
  expect(JSON.parse(plan)).toMatchObject({ dry_run: true });
  expect(existsSync(join(installed, "dist/.wrangler"))).toBe(false);
});

test("a program that uses both exports compiles under nodenext, and runs", async () => {
  const compilerOptions = { module: "nodenext", strict: true, types: [], skipLibCheck: false };
  writeFiles(app, {
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["use.ts"] }),
    "use.ts": `
      import { CairnClient, type Run } from "cairn";
      import { verifyReceipt } from "cairn/verify";
      const cairn = new CairnClient({ url: "${printed("Address")}", apiKey: "${printed("API key")}" });
      const run: Run = await cairn.runs.create({ program: "game24", problem: "4 9 10 13" });
      const receipt = await cairn.runs.receipt(run.id);
      const report = verifyReceipt(receipt);
      // @ts-expect-error
      const status: "sleeping" = run.status;
      // @ts-expect-error
      const ok: string = report.ok;
      console.log(JSON.stringify([status, ok, verifyReceipt({ ...receipt, answer: "4 + 9 + 10 + 13" }).ok]));`,
  });
  await run(join(ROOT, "node_modules/.bin/tsc"), ["--project", app]);
  expect(JSON.parse(await run(process.execPath, ["use.js"]))).toEqual(["completed", true, false]);
});

test("the client bundles for a browser, with nothing of Node or of the server", async () => {
  const stdin = { contents: 'export * from "cairn";', resolveDir: app };
  const options = { bundle: true, platform: "browser", format: "esm", write: false, metafile: true };
  const { metafile } = await build({ stdin, absWorkingDir: app, ...options });
  const others = Object.keys(metafile.inputs).filter((path) => !/dist\/client\/|eventsource-parser/.test(path));
  expect(others).toEqual(["<stdin>"]);
});
