import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { areInstalled } from "../../bin/lib/dependencies.js";
import { isRecentNode } from "../../bin/lib/node.js";
import { findOnPath, fromCondaForge } from "../../bin/lib/programs.js";
import { isRunning } from "./is-running.ts";
import { firstJsonLine, temporaryFolder, writeFiles } from "./test-support.ts";

const lockOf = (packages) => JSON.stringify({ packages });
const LOCK = lockOf({ "": {}, "node_modules/a": { version: "1.0.0" }, "node_modules/b": { optional: true } });
const INSTALLED = {
  "node_modules/.package-lock.json": lockOf({ "node_modules/a": { version: "1.0.0" } }),
  "node_modules/a/package.json": "{}",
};

/** A small project with a copy of the launcher. */
function project(files = INSTALLED) {
  const root = temporaryFolder();
  cpSync(new URL("../../bin", import.meta.url), join(root, "bin"), { recursive: true });
  writeFiles(root, {
    "package.json": JSON.stringify({
      type: "module",
      scripts: { start: "node bin/launch.js server.ts", show: "node bin/launch.js show.ts" },
    }),
    "package-lock.json": LOCK,
    "show.ts": `const { env, argv } = process;
      console.log(JSON.stringify({ cwd: process.cwd(), args: argv.slice(2), metrics: env.WRANGLER_SEND_METRICS }));`,
    "server.ts": `process.on("SIGINT", () => process.exit(42));
      console.log(JSON.stringify([process.pid]));
      setInterval(() => {}, 1000);`,
    "sub/folder/.keep": "",
    ...files,
  });
  return root;
}

const run = (command, args, options) =>
  new Promise((resolve) => {
    execFile(command, args, options, (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }));
  });
const launch = (root, args, env) => run(process.execPath, ["bin/launch.js", ...args], { cwd: root, env });

describe("running a target", () => {
  test("a .ts file gets its arguments, in the folder where the user typed the command", async () => {
    const cwd = join(project(), "sub/folder");
    const { stdout } = await run("npm", ["run", "-s", "show", "--", "a b", "--json"], { cwd });
    expect(JSON.parse(stdout)).toEqual({ cwd, args: ["a b", "--json"], metrics: "false" });
  });

  test("a program runs in the root, and its exit code comes back", async () => {
    const root = project({ ...INSTALLED, "node_modules/.bin/tool": "#!/bin/sh\npwd\nexit 3\n" });
    expect(await launch(root, ["tool"])).toEqual({ status: 3, stdout: `${root}\n`, stderr: "" });
    expect(await launch(root, ["other"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^Cannot run other/),
    });
  });

  test("a signal reaches it", async () => {
    const launcher = spawn(process.execPath, ["bin/launch.js", "server.ts"], { cwd: project() });
    await firstJsonLine(launcher.stdout);
    launcher.kill("SIGINT");
    expect(await once(launcher, "exit")).toEqual([42, null]);
  });

  test.each([
    ["node", "SIGKILL", ["bin/launch.js", "server.ts"]],
    ["npm", "SIGKILL", ["start"]],
    ["npm", "SIGTERM", ["start"]],
  ])("it ends when %s gets %s", async (command, signal, args) => {
    const top = spawn(command, args, { cwd: project() });
    const [pid] = await firstJsonLine(top.stdout);
    expect(isRunning(pid)).toBe(true);
    top.kill(signal);
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test.each(["npm start", "node bin/launch.js server.ts"])("`nohup %s` outlives its shell", async (command) => {
    const shell = spawn("sh", ["-c", `nohup ${command} & read line`], { cwd: project(), detached: true });
    onTestFinished(() => void process.kill(-shell.pid, "SIGKILL"));
    const [pid] = await firstJsonLine(shell.stdout);
    shell.stdin.end();
    await once(shell, "exit");
    await sleep(1200);
    expect(isRunning(pid)).toBe(true);
  });
});

describe("dependencies", () => {
  test.each([
    ["nothing changed", {}, true],
    ["the lock has another version", { "node_modules/a": { version: "2.0.0" } }, false],
    ["the lock has a new package", { "node_modules/c": { version: "1.0.0", dev: true } }, false],
    ["a package is for another platform", { "node_modules/a": { version: "1.0.0", os: ["aix"] } }, false],
  ])("when %s, they count as installed: %s", (_, change, expected) => {
    const root = project({ ...INSTALLED, "package-lock.json": lockOf({ ...JSON.parse(LOCK).packages, ...change }) });
    expect(areInstalled(root)).toBe(expected);
  });

  test("a package that was deleted is missed", () => {
    const root = project();
    rmSync(join(root, "node_modules/a"), { recursive: true });
    expect(areInstalled(root)).toBe(false);
  });

  test("two launchers at once install once, dev packages too, with no scripts and a clean stdout", async () => {
    const root = project({
      "tool/package.json": JSON.stringify({ name: "tool", version: "1.0.0", scripts: { install: "touch ran" } }),
      "package.json": JSON.stringify({ type: "module", devDependencies: { tool: "file:tool" } }),
    });
    rmSync(join(root, "package-lock.json"));
    await run("npm", ["install", "--package-lock-only", "--ignore-scripts", "--offline", "--no-audit"], { cwd: root });
    const env = { PATH: process.env.PATH, HOME: root, NODE_ENV: "production", npm_config_offline: "true" };
    const results = await Promise.all([launch(root, ["show.ts"], env), launch(root, ["show.ts"], env)]);
    expect(results.map(({ stdout }) => JSON.parse(stdout).cwd)).toEqual([root, root]);
    expect(results.filter(({ stderr }) => stderr.includes("Installing dependencies"))).toHaveLength(1);
    expect(existsSync(join(root, "node_modules/tool/package.json"))).toBe(true);
    expect(existsSync(join(root, "tool/ran"))).toBe(false);
  });
});

describe("Node", () => {
  test.each([
    ["20.20.2", undefined, false],
    ["22.18.0", "strip", false],
    ["22.19.0", "strip", true],
    ["22.22.0", false, false],
    ["23.11.0", "strip", false],
    ["24.0.0", "strip", true],
  ])("%s with TypeScript support %s will do: %s", (version, typescript, expected) => {
    expect(isRecentNode(version, typescript)).toBe(expected);
  });

  test("with no Node that will do and no micromamba, one line says what to install", async () => {
    const { status, stderr } = await launch(project(), ["show.ts"], { NODE_OPTIONS: "--no-experimental-strip-types" });
    expect(status).toBe(1);
    expect(stderr).toMatch(/^[^\n]*install Node 24[^\n]*micromamba[^\n]*\n$/);
  });

  test("a half installed program is never used", async () => {
    const folder = temporaryFolder();
    const micromamba = (status) =>
      `#!/bin/sh\nmkdir -p "$5/bin"; echo ${status} > "$5/bin/node"; chmod +x "$5/bin/node"; exit ${status}\n`;
    const env = { PATH: `${folder}:${dirname(findOnPath("mkdir", process.env))}` };
    const request = { title: "Node", spec: "nodejs=24", program: "node", prefix: join(folder, "env"), env, log() {} };
    writeFiles(folder, { micromamba: micromamba(1) });
    await expect(fromCondaForge(request)).rejects.toThrow("could not install nodejs=24");
    expect(await fromCondaForge({ ...request, env: {} })).toBeUndefined();
    writeFiles(folder, { micromamba: micromamba(0) });
    const path = await fromCondaForge(request);
    expect(readFileSync(path, "utf8")).toBe("0\n");
    expect(await fromCondaForge({ ...request, env: {} })).toBe(path);
  });
});
