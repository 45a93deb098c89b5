import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { writeFiles } from "../../cli/process/test-support.ts";
import { cairn, cairnJson, environment, MAIN, serve } from "./command.ts";

const place = { folder: mkdtempSync(join(tmpdir(), "cairn-command-")) };
const server = await serve(place, "--simulate");
afterAll(async () => {
  await server.stop();
  rmSync(place.folder, { recursive: true, force: true });
});

describe("solve", () => {
  test("shows the route that auto takes", async () => {
    const { stdout } = await cairn(place, "solve", "-p", "math", "Compute 12 + 7.");
    expect(stdout).toMatch(/^> +cot: /);
    expect(stdout).toMatch(/Route +cot \(difficulty 0\.\d+\)\. .*proved/);
  });

  test("shows the steps, then the answer, its verification and the usage", async () => {
    const { status, stdout } = await cairn(place, "solve", "-p", "game24", "-s", "cr", "4", "9", "10", "13");
    expect(stdout).toMatch(/^\+ s1 .*\[checker\][\s\S]*^Answer +\S.*\nVerification +proved[\s\S]*^Usage +\d+ call/m);
    expect(status).toBe(0);
  });

  test("shows the solutions and the steps that they confirm, and verify runs the program again", async () => {
    const problem = "Ada starts with 9 coins. On day 1, Ada finds 3 more. How many coins does Ada have after day 1?";
    const { stdout } = await cairn(place, "solve", "-s", "cr", "--receipt", "agreed.json", problem);
    expect(stdout).toMatch(/^\* 1 +A chain gives 12\n\* 2 +A program gives 12\n\+ s1 .*9 \+ 3 = 12.*\[agreement\]/);
    expect(stdout).toMatch(/^Verification +checked\nEvidence +two_kinds_agree: .*\nSolutions +chain 12; program 12$/m);
    const options = { cwd: place.folder, env: environment(place) };
    const verified = execFileSync(process.execPath, [MAIN, "verify", "agreed.json"], options).toString();
    expect(verified).toMatch(/^OK: checked.*chain 12; program 12.*cannot show that they were written apart/s);
  });

  test("reads an object from stdin, and prints the run as JSON", async () => {
    const stdin = JSON.stringify({ numbers: [1, 1, 1, 1] });
    const run = await cairnJson(
      { ...place, stdin },
      "solve",
      "-p",
      "game24",
      "--instructions",
      "Be brief.",
      "--object",
      "-",
    );
    expect(run.instructions).toBe("Be brief.");
    expect(run).toMatchObject({ answer: "no solution", interpreted_as: { numbers: [1, 1, 1, 1] } });
  });

  test("ends with 2 when a limit leaves no answer", async () => {
    const { status, stdout } = await cairn(place, "solve", "-p", "game24", "--max-tokens", "5", "8 3 8 3");
    expect(stdout).toMatch(/^Status +incomplete \(max_tokens\)/m);
    expect(status).toBe(2);
  });

  test("ends with 1 when the server refuses, and gives its error", async () => {
    const { status, stdout, stderr } = await cairn(place, "solve", "-p", "absent", "--json", "1 + 1");
    const { error } = JSON.parse(stdout);
    expect(error.message).toContain("no such program");
    expect(stderr).toBe(`${error.message} (${error.code}, request ${error.request_id})\n`);
    expect(status).toBe(1);
  });

  test("the local key is kept from a server at another address", async () => {
    const env = { CAIRN_URL: `${server.url}/other` };
    expect((await cairn({ ...place, env }, "solve", "1 + 1")).stderr).toContain("Set CAIRN_API_KEY");
  });
});

test("program upgrade moves a released program to solutions mode once, and keeps its own settings", async () => {
  await cairnJson(place, "program", "push", join(import.meta.dirname, "../releases/3366f4d/program.json"), "--live");
  expect(await cairnJson(place, "program", "upgrade", "stock")).toMatchObject({
    version: 3,
    created: true,
    live: false,
  });
  expect(await cairnJson(place, "program", "upgrade", "stock", "--live")).toMatchObject({
    version: 3,
    created: false,
    live: true,
  });
  const [fresh, upgraded] = await Promise.all(["1", "3"].map((n) => cairnJson(place, "program", "show", "stock", n)));
  expect(upgraded.config).toMatchObject({
    roles: fresh.config.roles,
    cr: { mode: "solutions", branches: 2 },
    min_verification: "checked",
  });
  expect((await cairn(place, "program", "upgrade", "game24")).stderr).toContain("stays in steps mode");
});

test("a tenant is created, suspended, resumed, given a key and deleted", async () => {
  const { id, api_key } = await cairnJson(place, "tenant", "create", "acme");
  const statusWith = async (key) =>
    (await cairn({ ...place, env: { CAIRN_URL: `${server.url}/v1/`, CAIRN_API_KEY: key } }, "program", "list")).status;
  expect((await cairn(place, "tenant", "list")).stdout).toMatch(new RegExp(`^${id} +acme +active`, "m"));

  await cairnJson(place, "tenant", "suspend", id);
  expect(await statusWith(api_key)).toBe(1);
  await cairnJson(place, "tenant", "resume", id);
  expect(await statusWith((await cairnJson(place, "tenant", "key", id)).api_key)).toBe(0);

  expect(await cairn(place, "tenant", "delete", id)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/--yes/),
  });
  expect((await cairn(place, "tenant", "show", id)).stdout).toMatch(/^name +acme$/m);
  await cairnJson(place, "tenant", "delete", id, "--yes");
  expect(await statusWith(api_key)).toBe(1);
});

test("a tenant's limits are set and lifted one by one", async () => {
  const { id } = await cairnJson(place, "tenant", "create", "limited");
  await cairnJson(place, "tenant", "limit", id, "--daily-tokens", "900", "--concurrent-runs", "2");
  expect(
    await cairnJson(place, "tenant", "limit", id, "--daily-tokens", "none", "--retention-days", "7"),
  ).toMatchObject({ quotas: { daily_tokens: null, concurrent_runs: 2 }, retention_days: 7 });
  expect((await cairn(place, "tenant", "limit", id, "--daily-tokens", "1k")).stderr).toContain("whole number");
});

describe("program", () => {
  const read = (name) => readFileSync(join(place.folder, name), "utf8");

  test("is pulled, edited, compared, pushed once, made live and rolled back", async () => {
    await cairnJson(place, "program", "pull", "general", "general.json");
    expect(await cairnJson(place, "program", "push", "general.json")).toMatchObject({ version: 1, created: false });

    const file = JSON.parse(read("general.json"));
    file.config.roles.proposer.temperature = 0.55;
    const edited = `${JSON.stringify(file, null, 2)}\n`;
    writeFiles(place.folder, { "general.json": edited });
    const { stdout } = await cairn(place, "program", "diff", "general", "general.json");
    expect(stdout.match(/^[+-] .*/gm)).toEqual([expect.stringMatching(/^-/), expect.stringContaining("0.55")]);

    const pushed = await cairnJson(place, "program", "push", "general.json", "--note", "cooler");
    expect(pushed).toEqual({ program: "general", version: 2, created: true, live: false });
    const again = await cairnJson(place, "program", "push", "general.json", "--live");
    expect(again).toEqual({ ...pushed, created: false, live: true });
    expect((await cairn(place, "program", "pull", "general")).stdout).toBe(edited);
    expect((await cairn(place, "program", "show", "general")).stdout).toMatch(/^2 \(live\) +1 .* cooler$/m);
    const { patch } = await cairnJson(place, "program", "diff", "general", "1", "2");
    expect(patch).toEqual({ roles: { proposer: { temperature: 0.55 } } });

    expect((await cairn(place, "program", "live", "general", "1", "--expect", "1")).status).toBe(1);
    expect(await cairnJson(place, "program", "live", "general", "1")).toMatchObject({ live_version: 1 });
  });

  test("a push creates its program, with defaults for what the file leaves out", async () => {
    const file = { name: "puzzles", task: "game24", config: { task: { lookahead: "none" } } };
    writeFiles(place.folder, { "puzzles.json": JSON.stringify(file) });
    const { version } = await cairnJson(place, "program", "push", "puzzles.json");
    const { config } = await cairnJson(place, "program", "show", "puzzles", String(version));
    expect(config).toMatchObject({ task: { lookahead: "none" }, limits: { max_iterations: 25 } });
  });

  test.each([
    ["{", "Cannot read bad.json"],
    ['{"name": "game24", "task": "general", "config": {}}', "has the task game24"],
    ['{"name": "game24", "task": "game24", "config": {"colour": 1}}', "colour"],
  ])("pushing %s is refused", async (content, cause) => {
    writeFiles(place.folder, { "bad.json": content });
    const result = await cairn(place, "program", "push", "bad.json");
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  });
});
