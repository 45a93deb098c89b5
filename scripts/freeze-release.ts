// Usage: node bin/launch.js scripts/freeze-release.ts FOLDER, in a checkout of the release.
// It uses a server as a tenant would, and saves what that server stored and answered. test/releases opens the result.
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { zipSync } from "fflate";
import { fetchProgramFile, formatProgramFile } from "../cli/programs/file.ts";
import { bundleWorker } from "../cli/server/bundle.ts";
import { startRuntime } from "../cli/server/runtime.ts";
import { CairnClient, type NewRun, type Run } from "../client/index.ts";
import { codeProblems } from "../evals/generators/code.ts";
import { logicProblems } from "../evals/generators/logic-problems.ts";
import { wordProblems } from "../evals/generators/word-problems.ts";
import { simulateReply } from "../evals/simulator/reply.ts";
import { ENGINE_REVISION } from "../src/engine/run.ts";
import { TASK_NAMES } from "../src/engine/tasks/index.ts";
import { hashJson } from "../src/lib/json.ts";
import { apiFor } from "../test/support/api.ts";
import { startModelServer } from "../test/support/model-server.ts";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder for the fixtures.");

const stories = wordProblems({ count: 9, seed: 1, level: "medium" });
const story = (index: number): NewRun["problem"] => stories[index]?.problem ?? "";
const POLICY = { id: "policy", text: "The limit for bicycles is 700 dollars." };
const SCHEMA = { type: "object", properties: { count: { type: "integer" } }, required: ["count"] };
const REQUESTS: NewRun[] = [
  ...(["direct", "cot", "cot-sc", "pal", "cr", "auto"] as const).map((strategy) => ({ problem: story(0), strategy })),
  { program: "math", problem: "Compute (4 + 8) * 3.", strategy: "cr" },
  { program: "logic", problem: logicProblems({ count: 1, seed: 1 })[0]?.problem ?? "", strategy: "cr" },
  { program: "game24", problem: "4 9 10 13" },
  { program: "code", problem: codeProblems({ count: 1, seed: 1 })[0]?.problem ?? "", strategy: "cr" },
  { problem: { text: "What is the limit for bicycles?", documents: [POLICY] }, strategy: "cr" },
  { problem: { text: story(1), answer_schema: SCHEMA }, strategy: "cr" },
  { program: "stock", problem: story(2) },
];
/** Each is asked in a session that already holds a finished run, and is cut off after its first reply. */
const IN_FLIGHT: [first: NewRun, second: NewRun][] = [
  [
    { problem: "Factor 12 into primes.", strategy: "cr" },
    { problem: "What is the least common multiple of 12 and 18?", strategy: "cr" },
  ],
  [
    { problem: story(3), strategy: "cot" },
    { problem: story(4), strategy: "auto" },
  ],
];

const replies: Record<string, string> = {};
let repliesLeft = Number.POSITIVE_INFINITY;
const model = await startModelServer(({ body: { messages } }) => {
  if (repliesLeft-- <= 0) return new Promise<never>(() => {});
  const { text } = simulateReply({ messages });
  replies[hashJson(messages)] = text;
  return text;
});
const stateDir = mkdtempSync(join(tmpdir(), "cairn-freeze-"));
const vars = { ADMIN_TOKEN: "admin-token-of-the-fixtures", MODEL_BASE_URL: model.url, MODEL_NAME: "simulator" };
const server = await startRuntime({ script: await bundleWorker(), port: 0, stateDir, vars, onLog: () => {} });
const { api_key } = (await apiFor(server.url, vars.ADMIN_TOKEN).post("/v1/tenants", { name: "frozen" })).body;
const api = apiFor(server.url, api_key);
const client = new CairnClient({ url: server.url, apiKey: api_key });

async function send(method: "get" | "post", path: string, body?: object): Promise<Record<string, unknown>> {
  const reply = await (method === "get" ? api.get(path) : api.post(path, body));
  if (reply.status >= 300) throw new Error(`${path} answered ${reply.status}: ${JSON.stringify(reply.body)}`);
  return reply.body;
}

await client.programs.list();
await client.programs.create({ name: "stock", task: "general" });
const check = "function check(problem, answer) { return Number.isInteger(Number(answer)); }";
const config = { strategy: "cr", cr: { branches: 2 }, min_verification: "checked", task: { check } };
await client.programs.createVersion("stock", { config, note: "Whole numbers only" });
const stock = await client.programs.setLive("stock", { version: 2 });

const finished: { request: NewRun; id: string }[] = [];
for (const request of REQUESTS) finished.push({ request, id: (await client.runs.create(request)).id });
await send("post", `/v1/runs/${finished[0]?.id}/feedback`, { score: 1 });

const splits = ["train", "val", "test"] as const;
const items = stories.map(({ problem, expected }, index) => ({ problem, expected, split: splits[index % 3] }));
await client.datasets.import({ name: "stories", task: "general" }, items);
const arms = ["cot", "pal"].map((strategy) => ({ program: "general", strategy }));
const evaluation = `/v1/evaluations/${(await send("post", "/v1/evaluations", { dataset: "stories", split: "test", arms })).id}`;
while ((await send("get", evaluation)).status === "running") await sleep(100);
const tuning = { program: "general", dataset: "stories", caps: { max_calls: 9 }, engine_revision: ENGINE_REVISION };
const optimization = `/v1/optimizations/${(await send("post", "/v1/optimizations", tuning)).id}`;
await send("post", `${optimization}/stop`, { reason: "Interrupted." });
await client.programs.createVersion("game24", { config: { cr: { candidates: 6 } } });
const rollout = `/v1/rollouts/${(await send("post", "/v1/programs/game24/rollouts", { version: 2 })).id}`;
await send("post", `${rollout}/rollback`, {});

async function followUp([first, second]: [NewRun, NewRun], isCutOff: boolean): Promise<Run> {
  repliesLeft = Number.POSITIVE_INFINITY;
  const { session_id } = await client.runs.create(first);
  if (isCutOff) repliesLeft = 1;
  const run = await client.runs.create({ ...second, session_id, background: isCutOff });
  while (isCutOff && repliesLeft >= 0) await sleep(20);
  return run;
}
const undisturbed: Run[] = [];
for (const pair of IN_FLIGHT) undisturbed.push(await followUp(pair, false));

const paths = [
  ...[...TASK_NAMES, "stock"].flatMap((name) => [`/v1/programs/${name}`, `/v1/programs/${name}/versions/1`]),
  "/v1/programs/stock/versions/2",
  ...[...finished, ...undisturbed].flatMap(({ id }) =>
    ["", "/receipt", "/transcript"].map((part) => `/v1/runs/${id}${part}`),
  ),
  ...undisturbed.map(({ session_id }) => `/v1/sessions/${session_id}`),
  "/v1/runs?program=stock",
  "/v1/datasets/stories",
  "/v1/datasets/stories/items",
  "/v1/keys",
  "/v1/audit",
  evaluation,
  `${evaluation}/results`,
  optimization,
  rollout,
];
const responses: Record<string, unknown> = {};
for (const path of paths) responses[path] = await send("get", path);
const description = await send("get", "/openapi.json");
const programFile = formatProgramFile(await fetchProgramFile(client, stock, 2));

const in_flight: { id: string; undisturbed: string | undefined }[] = [];
for (const [index, pair] of IN_FLIGHT.entries()) {
  in_flight.push({ id: (await followUp(pair, true)).id, undisturbed: undisturbed[index]?.id });
}
await server.stop();
await model.stop();

/** Each database as one file, with its write-ahead log folded in. */
const databases = globSync("**/*.sqlite", { cwd: stateDir }).map((path) => {
  const database = new DatabaseSync(join(stateDir, path));
  database.exec("pragma wal_checkpoint(truncate)");
  database.close();
  return [`state/${path}`, readFileSync(join(stateDir, path))];
});
const record = { api_key, finished, in_flight, replies, responses };
const texts = { "record.json": record, "openapi.json": description };
const files = Object.entries(texts).map(([name, value]) => [name, Buffer.from(JSON.stringify(value))]);
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "server.zip"), zipSync(Object.fromEntries([...databases, ...files]), { level: 9 }));
writeFileSync(join(folder, "program.json"), programFile);
rmSync(stateDir, { recursive: true });
