import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { CairnClient, type Item } from "../../client/index.ts";
import { idBoundAt } from "../../src/service/common/ids.ts";
import { refusal, sharedServer } from "../api/shared-server.ts";
import { cairn, cairnJson } from "../cli/command.ts";
import { apiFor } from "../support/api.ts";
import { startTestServer, type TestServer } from "../support/server.ts";
import { jsonLines, xlsx } from "./files.ts";

const server = await sharedServer();

async function newTenant() {
  const tenant = await server.newTenant();
  return { ...tenant, datasets: new CairnClient({ url: server.url, apiKey: tenant.apiKey }).datasets };
}

const sums = (count: number, padding = ""): { problem: string; expected: string }[] =>
  Array.from({ length: count }, (_, n) => ({ problem: `${n} + 1${padding}`, expected: `${n + 1}` }));

async function count(sql: string, { db }: TestServer = server): Promise<unknown> {
  const { results } = await db.prepare(`select count(*) as count from ${sql}`).all<{ count: number }>();
  return results[0]?.count;
}

function bytesIn(folder: string): number {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths.reduce((sum, path) => sum + (statSync(join(folder, path), { throwIfNoEntry: false })?.size ?? 0), 0);
}

function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "cairn-datasets-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

test("a dataset is imported, paged in order, appended to, and deleted, all in the audit log", async () => {
  const { api, datasets } = await newTenant();
  const created = await api.post("/v1/datasets?name=sums&task=math", jsonLines(sums(2_500, " ".repeat(200))));
  expect([created.status, created.body.item_count, created.body.warnings]).toEqual([201, 2_500, []]);
  expect(created.body.columns).toEqual({ problem: ["problem"], expected: "expected", split: null });
  const before = await datasets.items("sums");
  expect(before.map(({ expected }) => expected)).toEqual(sums(2_500).map(({ expected }) => expected));
  const tests = await datasets.items("sums", "test");
  expect(tests).toEqual(before.filter(({ split }) => split === "test"));
  expect(tests).toHaveLength(created.body.splits.test);

  const appended = await api.post("/v1/datasets/sums/items", { items: [{ problem: "New", expected: 1 }] });
  expect(appended.body).toMatchObject({ added: 1, item_count: 2_501 });
  expect((await datasets.items("sums")).slice(0, -1)).toEqual(before);

  const item = `/v1/datasets/sums/items/${tests[0]?.id}`;
  expect((await api.get(item)).body).toEqual(tests[0]);
  await api.delete(item);
  expect([refusal(await api.delete(item)), (await datasets.get("sums")).item_count]).toEqual(["404 not_found", 2_500]);

  await datasets.delete("sums");
  expect([await datasets.list(), await count(`dataset_items where dataset_id = '${created.body.id}'`)]).toEqual([
    [],
    0,
  ]);
  const actions = (await api.get("/v1/audit")).body.data.map(({ action }: { action: string }) => action);
  expect(actions.slice(0, 4)).toEqual(
    ["deleted", "item_deleted", "items_added", "created"].map((end) => `dataset.${end}`),
  );
});

test("workerd reads each encoding and xlsx, and values come back as typed", async () => {
  const { datasets } = await newTenant();
  await datasets.import({ name: "typed" }, Buffer.from('{"problem": "a\\u0000\\ud800", "expected": 9007199254740993}'));
  await datasets.append("typed", Buffer.from("question;answer\n\x80 é;007", "latin1"));
  await datasets.append("typed", Buffer.from("\uFEFFquestion\tanswer\n∀\tnull", "utf16le"));
  await datasets.append(
    "typed",
    xlsx({
      Sheet: [
        ["Question", "Answer"],
        ["When?", ["45351", "d/m/yy"]],
      ],
    }),
  );
  expect((await datasets.items("typed")).map(({ problem, expected }) => [problem, expected])).toEqual([
    ["a\0\ud800", "9007199254740993"],
    ["€ é", "007"],
    ["∀", "null"],
    ["When?", "2024-02-29"],
  ]);
});

test("an appended duplicate joins the split that the file chose for the first", async () => {
  const { datasets } = await newTenant();
  await datasets.import({ name: "pinned", splits: "100,0,0" }, [{ problem: "Q", expected: "1", split: "test" }]);
  const { splits } = await datasets.append("pinned", [
    { problem: " q", expected: "1" },
    { problem: "R", expected: "1" },
  ]);
  expect(splits).toEqual({ train: 1, val: 0, test: 2 });
});

test("an export keeps formulas as text, and imports again as the same items", async () => {
  const { datasets } = await newTenant();
  const items = ["=1+1", "@SUM(A1)", "-x", "-5", "'=a"].map((text) => ({
    problem: text,
    expected: text,
    metadata: { level: 2 },
  }));
  await datasets.import({ name: "first" }, [...items, { problem: "Open", expected: null }]);
  const csv = Buffer.from(await datasets.export("first")).toString();
  const cells = csv
    .trim()
    .split("\r\n")
    .map((line) => line.split(",")[2]);
  expect(cells).toEqual(["problem", "'=1+1", "'@SUM(A1)", "'-x", "-5", "''=a", "Open"]);
  const original = (await datasets.items("first")).map(({ id, ...item }: Item) => item);
  for (const format of ["csv", "jsonl"] as const) {
    await datasets.import({ name: format, splits: "0,100,0" }, await datasets.export("first", { format }));
    expect(await datasets.items(format)).toMatchObject(original);
  }
});

test("large items are stored within D1's limits, and make pages shorter", async () => {
  const { api, datasets } = await newTenant();
  await datasets.import({ name: "large" }, sums(30, "€".repeat(99_000)));
  const { body } = await api.get("/v1/datasets/large/items?limit=30");
  expect([body.data.length, (await datasets.items("large")).length]).toEqual([21, 30]);
});

test("a refused import or append leaves nothing behind", async () => {
  const { api, datasets, id } = await newTenant();
  const badAtEnd = `${jsonLines(sums(1_000, " ".repeat(600)))}\n{"problem": ""}`;
  expect((await api.post("/v1/datasets?name=bad", badAtEnd)).body.error.message).toMatch(/^Line 1001: /);
  await datasets.import({ name: "good" }, sums(2));
  expect(refusal(await api.post("/v1/datasets/good/items", badAtEnd))).toBe("400 invalid_request problem");
  expect(refusal(await api.post("/v1/datasets/good/items", `problem,answer\n${"a,1\n".repeat(49_999)}`))).toBe(
    "413 too_large",
  );
  expect(refusal(await api.post("/v1/datasets?name=big", " ".repeat(20 * 2 ** 20 + 1)))).toBe("413 too_large");
  expect(refusal(await api.post("/v1/datasets?name=x&splits=80,30,0", sums(1)))).toBe("400 invalid_request splits");
  expect(await datasets.list()).toMatchObject([{ name: "good", item_count: 2 }]);
  expect(await count(`staged_items where tenant_id = '${id}'`)).toBe(0);
});

test("of two imports under one name, one is stored whole", async () => {
  const { api, datasets } = await newTenant();
  const replies = await Promise.all([1, 2].map(() => api.post("/v1/datasets?name=race", sums(900, " ".repeat(600)))));
  expect(replies.map(refusal).sort()).toEqual(["201", "409 already_exists name"]);
  expect(await datasets.items("race")).toHaveLength(900);
});

test("an import killed midway shows nothing, and the cron trigger removes what it staged", async () => {
  const dataDir = scratchFolder();
  const first = await startTestServer({ dataDir });
  onTestFinished(first.stop);
  const tenant = await first.newTenant();
  const importing = tenant.api.post("/v1/datasets?name=cut", jsonLines(sums(50_000, " ".repeat(300)))).catch(() => {});
  const staged = bytesIn(dataDir) + 3_000_000;
  while (bytesIn(dataDir) < staged) await setTimeout(5);
  await first.stop();
  await importing;

  const second = await startTestServer({ dataDir });
  onTestFinished(second.stop);
  const again = await apiFor(second.url, tenant.apiKey).post("/v1/datasets?name=cut", sums(3));
  expect([again.body.item_count, await count("dataset_items", second)]).toEqual([3, 3]);
  await second.runCron();
  expect(await count("staged_items", second)).toBeGreaterThan(0);
  await second.db.prepare(`update staged_items set import_id = '${idBoundAt("imp", Date.now() - 7_200_000)}'`).all();
  await second.runCron();
  expect(await count("staged_items", second)).toBe(0);
});

test("an import that fails after some of its parts shows none of them, and leaves none behind", async () => {
  const own = await startTestServer();
  onTestFinished(own.stop);
  const { api, apiKey } = await own.newTenant();
  const { datasets } = new CairnClient({ url: own.url, apiKey });
  const sql = (query: string) => own.db.prepare(query).run();
  const breakOn = (name: string, event: string) =>
    sql(`create trigger ${name} before ${event} begin select raise(abort, 'broken'); end`);
  const rowsIn = () => Promise.all(["datasets", "dataset_items", "staged_items"].map((table) => count(table, own)));
  const importBoth = async (): Promise<void> => {
    for (const path of ["/v1/datasets?name=new", "/v1/datasets/old/items"]) {
      expect((await api.post(path, sums(30, " ".repeat(30_000)))).status).toBe(503);
    }
  };
  await datasets.import({ name: "old" }, sums(2));
  await breakOn("last_part", `insert on dataset_items when new.expected = '"30"'`);
  await importBoth();
  expect(await rowsIn()).toEqual([1, 2, 0]);

  // With no way to undo it, the import is left as a Worker that died would leave it.
  await breakOn("undoing", "delete on dataset_items");
  await importBoth();
  expect(await rowsIn()).toEqual([2, 56, 2]);
  await datasets.append("old", sums(1));
  expect(await datasets.list()).toMatchObject([{ name: "old", item_count: 3 }]);
  expect(await datasets.items("old")).toHaveLength(3);
  expect((await datasets.import({ name: "new" }, sums(1))).item_count).toBe(1);

  await sql("drop trigger undoing");
  for (const table of ["staged_items", "dataset_items"]) {
    await sql(`update ${table} set import_id = 'imp_00' || import_id`);
  }
  await own.runCron();
  expect(await rowsIn()).toEqual([2, 4, 0]);
});

test("erasing a tenant erases its datasets", async () => {
  const { datasets, id } = await newTenant();
  const dataset = await datasets.import({ name: "gone" }, sums(5));
  await server.admin.delete(`/v1/tenants/${id}`);
  expect([
    await count(`tenants where id = '${id}'`),
    await count(`dataset_items where dataset_id = '${dataset.id}'`),
  ]).toEqual([0, 0]);
});

test("cairn dataset", async () => {
  const { apiKey } = await newTenant();
  const place = { folder: scratchFolder(), env: { CAIRN_URL: server.url, CAIRN_API_KEY: apiKey } };
  const dataset = (...args: string[]) => cairnJson(place, "dataset", ...args);
  writeFileSync(join(place.folder, "My quiz.csv"), "ask,answer\nQ,007\n");
  expect((await cairn(place, "dataset", "import", "My quiz.csv")).stderr).toContain("Name one with --problem-column");
  expect(await dataset("import", "My quiz.csv", "--problem-column", "ask")).toMatchObject({ name: "My-quiz" });
  await cairnJson({ ...place, stdin: "question,answer\nR,2" }, "dataset", "append", "My-quiz", "-");
  await dataset("export", "My-quiz", "out.jsonl");
  expect(readFileSync(join(place.folder, "out.jsonl"), "utf8")).toMatch(/"expected":"007".*\n.*"expected":"2"/);
  const stdin = "question,A,B,hint,answer\nS,x,y,H,1";
  const { stdout } = await cairn({ ...place, stdin }, "dataset", "append", "My-quiz", "-", "--dry-run");
  expect(stdout).toMatch(/^Nothing was stored.*in --problem-column.*set --choice-answers to from_1.*Expected: B/s);
  const [{ id }] = await dataset("items", "My-quiz");
  expect(await dataset("edit", "My-quiz", id, "--expected", "8")).toMatchObject({ id, expected: "8" });
  expect(await dataset("close", "My-quiz")).toMatchObject({ accepts_feedback: false, item_count: 2 });
  await dataset("delete", "My-quiz");

  await dataset("generate", "--task", "logic", "--level", "hard", "--count", "12");
  expect(await dataset("list")).toMatchObject([{ name: "logic-hard", task: "logic", item_count: 12 }]);
  expect(await dataset("items", "logic-hard", "--limit", "1")).toMatchObject([{ metadata: { level: "hard" } }]);
});
