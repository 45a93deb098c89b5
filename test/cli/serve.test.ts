import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { isRunning } from "../../cli/process/is-running.ts";
import { firstJsonLine, temporaryFolder, writeFiles } from "../../cli/process/test-support.ts";
import { startSimulator } from "../../evals/simulator/server.ts";
import { apiFor } from "../support/api.ts";
import { prepareState } from "../support/server.ts";
import { cairn, cairnJson, environment, MAIN, serve, spawnCairn } from "./command.ts";

const PUZZLE = { program: "game24", problem: "4 9 10 13" };

function descendants(pid) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).trim().split("\n");
  const pairs = rows.map((row) => row.trim().split(/\s+/).map(Number));
  const under = (parent) => pairs.filter(([, ppid]) => ppid === parent).flatMap(([id]) => [id, ...under(id)]);
  return under(pid);
}

async function serveInTest(place, ...args) {
  const server = await serve(place, ...args);
  onTestFinished(server.stop);
  return server;
}

test("the printed curl line gives an answer that two solutions agree on; Ctrl-C ends all; the secrets are private", async () => {
  const folder = temporaryFolder();
  const server = spawnCairn({ folder }, "serve", "--simulate", "--port", "0");
  onTestFinished(server.stop);
  let curl = "";
  for await (curl of createInterface({ input: server.child.stdout })) if (curl.startsWith("curl ")) break;
  const { stdout } = await promisify(execFile)("sh", ["-c", curl], { env: { PATH: process.env.PATH } });
  expect(JSON.parse(stdout)).toMatchObject({ answer: "224", verification: "checked", models: ["simulator"] });
  expect(statSync(join(folder, "data/credentials.json")).mode & 0o777).toBe(0o600);

  const processes = descendants(server.child.pid);
  await server.signal("SIGINT");
  expect(await server.exited).toBe(0);
  expect(processes.filter(isRunning)).toEqual([]);
  expect(existsSync(join(folder, "data/server.json"))).toBe(false);
});

test("after kill -9 no child is left, and a restart has the same key and runs", async () => {
  const place = { folder: temporaryFolder() };
  const args = [MAIN, "serve", "--simulate", "--port", "0", "--data", "data", "--json"];
  await prepareState(join(place.folder, "data/state"));
  const first = spawn(process.execPath, args, { cwd: place.folder, env: environment(place) });
  onTestFinished(() => void first.kill());
  const { url, api_key } = await firstJsonLine(first.stdout);
  const { body: run } = await apiFor(url, api_key).post("/v1/runs", PUZZLE);
  const children = descendants(first.pid);
  expect(children.length).toBeGreaterThanOrEqual(3);
  first.kill("SIGKILL");
  await once(first, "exit");
  await expect.poll(() => children.filter(isRunning)).toEqual([]);
  expect((await cairn(place, "program", "list")).stderr).toContain("No server is running");

  const second = await serveInTest(place, "--simulate", "--port", new URL(url).port);
  expect(second).toMatchObject({ url, api_key });
  expect((await apiFor(url, api_key).get(`/v1/runs/${run.id}`)).body).toEqual(run);
});

test("a second server on the same folder is refused, and the first goes on", async () => {
  const place = { folder: temporaryFolder() };
  const { url } = await serveInTest(place, "--simulate");
  const second = await cairn(place, "serve", "--simulate", "--port", "0");
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining(`Another server, at ${url},`) });
  expect(await cairnJson(place, "tenant", "list")).toHaveLength(1);
});

test("the printed key is replaced once its tenant is gone", async () => {
  const place = { folder: temporaryFolder() };
  const first = await serveInTest(place, "--simulate");
  const [{ id }] = await cairnJson(place, "tenant", "list");
  await cairnJson(place, "tenant", "delete", id, "--yes");
  await first.stop();
  const { url, api_key } = await serveInTest(place, "--simulate");
  expect(api_key).not.toBe(first.api_key);
  expect((await apiFor(url, api_key).get("/v1/programs")).status).toBe(200);
});

test("settings come from .dev.vars, and the environment wins", async () => {
  const simulator = await startSimulator();
  onTestFinished(simulator.stop);
  const models = [{ model: "simulator", base_url: simulator.url, key_secret: "OWN_KEY" }];
  const place = { folder: temporaryFolder(), env: { ADMIN_TOKEN: "the-admin-token-of-the-environment" } };
  writeFiles(place.folder, {
    ".dev.vars": `MODELS='${JSON.stringify(models)}'\nOWN_KEY=secret\nADMIN_TOKEN=the-admin-token-of-the-file\n`,
  });
  const { url, api_key } = await serveInTest(place);
  const { body: run } = await apiFor(url, api_key).post("/v1/runs", PUZZLE);
  expect(run).toMatchObject({ verification: "proved", usage: simulator.counts() });
  expect((await apiFor(url, place.env.ADMIN_TOKEN).get("/v1/tenants")).status).toBe(200);
  expect(readFileSync(join(place.folder, "data/credentials.json"), "utf8")).not.toContain("admin");
});

test("a port in use is named", async () => {
  const other = createServer().listen(0, "127.0.0.1");
  await once(other, "listening");
  onTestFinished(() => void other.close());
  const { port } = other.address();
  const { status, stderr } = await cairn({ folder: temporaryFolder() }, "serve", "--port", String(port));
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`^Port ${port} is in use.*--port.*\n$`));
});

test.each([
  ["half a model", { MODEL_NAME: "m" }, "0", "MODEL_BASE_URL must be given"],
  ["no way to a model", {}, "0", "three ways on"],
  ["a port out of range", {}, "70000", "0 to 65535"],
])("%s is refused with its cause and no stack", async (_, env, port, cause) => {
  const { status, stderr } = await cairn({ folder: temporaryFolder(), env }, "serve", "--port", port);
  expect(status).toBe(1);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at .*:\d+/m);
});
