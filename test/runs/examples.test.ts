import { readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../cli/root.ts";
import { verifyReceipt } from "../../cli/verify.ts";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import { ordersCsv } from "../../examples/orders/orders.mjs";
import { fenced } from "../../src/engine/prompting/replies/code-blocks.ts";
import { cairn, cairnJson } from "../cli/command.ts";
import { replyWith } from "../support/answering.ts";
import type { ModelHandler } from "../support/model-server.ts";
import { proposes } from "../support/script.ts";
import { modelVars } from "../support/server.ts";
import { Deployment } from "./deployment.ts";

const deployment = new Deployment((url) => ({ ...modelVars(url), MODEL_CONTEXT: "4096" }));
const example = (path: string): string => join(ROOT, "examples", path);
const read = (path: string): string => readFileSync(example(path), "utf8");

/** The commands of the example's README. */
async function follow(name: string) {
  const folder = await mkdtemp(join(tmpdir(), "cairn-example-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const place = { folder, env: { CAIRN_URL: deployment.server.url, CAIRN_API_KEY: deployment.tenant.apiKey } };
  await cairnJson(place, "program", "push", example(`${name}/program.json`), "--live");
  const stdin = read(`${name}/problem.txt`);
  const { stdout } = await cairn(
    { ...place, stdin },
    "solve",
    "--program",
    name,
    "--json",
    "--receipt",
    "receipt.json",
    "-",
  );
  return { run: JSON.parse(stdout), receipt: JSON.parse(readFileSync(join(folder, "receipt.json"), "utf8")) };
}

/** Gives one JSON answer for a prompt, as a chain or as a program. */
function answering(answerTo: (prompt: string) => object): ModelHandler {
  return ({ body }) => {
    const answer = answerTo(JSON.stringify(body.messages));
    const isProgram = readPrompt(body.messages).outputs.includes("program");
    return isProgram
      ? fenced(`const answer = ${JSON.stringify(answer)};`)
      : JSON.stringify({ reasoning: "So.", answer });
  };
}

const PLAN = { Mon: "Ana", Tue: "Ben", Wed: "Cleo", Thu: "Ana", Fri: "Ben", Sat: "Cleo", Sun: "Ana" };

test("a shift plan that breaks a rule goes back with the reason", async () => {
  const reason = "Cleo cannot work on Sun. Cleo works two days in a row, Sat and Sun.";
  deployment.model = answering((prompt) => (prompt.includes(reason) ? PLAN : { ...PLAN, Sun: "Cleo" }));
  const { run, receipt } = await follow("shift-plan");
  expect(run).toMatchObject({ status: "completed", output: PLAN, verification: "checked", warnings: [] });
  expect(run.evidence.solutions[0].refuted).toContain(reason);
  expect(receipt.settings.check).toBe(read("shift-plan/check.js"));
  expect(verifyReceipt(receipt)).toMatchObject({ ok: true, verification: "checked" });
});

test("a shift plan that is never mended is never returned", async () => {
  deployment.model = answering(() => ({ ...PLAN, Wed: "Ana", Fri: "Ana" }));
  const { run } = await follow("shift-plan");
  expect(run).toMatchObject({ status: "incomplete", answer: null, output: null });
  expect(run.gaps.join()).toContain("Ana has 5 shifts");
});

test("an insurance claim is decided in the version's schema, with its citation", async () => {
  const quote = "Theft must be reported to the police within 48 hours.";
  const decision = { eligible: false, reason: "It was reported too late." };
  deployment.model = ({ body }) =>
    readPrompt(body.messages).outputs.includes("proposed_steps")
      ? proposes(`c1: Five days is too late. | uses: none | quote: policy "${quote}"`)
      : replyWith(
          (prompt) => JSON.stringify(prompt.includes("At /eligible") ? decision : { ...decision, eligible: "no" }),
          body.messages,
        );
  const { run, receipt } = await follow("insurance-claim");
  expect(run).toMatchObject({ status: "completed", output: decision, warnings: [], usage: { calls: 4 } });
  expect(run.steps[0].citations).toEqual([{ document_id: "policy", quote }]);
  expect(deployment.requests[2]?.body.response_format.json_schema.schema.properties.answer.anyOf[0].required).toContain(
    "eligible",
  );
  expect(verifyReceipt(receipt).faults).toEqual([]);
});

/** Makes the example's program on top of a new one's defaults, as the console does. */
async function install(name: string): Promise<object> {
  const { config } = JSON.parse(read(`${name}/program.json`));
  await deployment.api.post("/v1/programs", { name, task: "general" });
  const { version } = (await deployment.api.post(`/v1/programs/${name}/versions`, { config })).body;
  return { program: name, version };
}

const itemsOf = (name: string): { problem: string; expected?: string }[] => JSON.parse(read(`${name}/dataset.json`));

test("each refund of the dataset is worked out twice, and quotes the policy", async () => {
  const request = await install("refund");
  for (const { problem, expected } of itemsOf("refund")) {
    const run = await deployment.solve({ ...request, problem });
    expect(run).toMatchObject({ output: { refund: Number(expected) }, evidence: { class: "two_kinds_agree" } });
  }
});

test("a refund that makes up its quotation is never returned", async () => {
  deployment.model = answering(() => ({ quote: "Every plan is refunded in full.", refund: 249.99 }));
  const run = await deployment.solve({ ...(await install("refund")), problem: itemsOf("refund")[0]?.problem });
  expect(run).toMatchObject({ status: "incomplete", output: null });
  expect(run.gaps.join()).toContain("Every plan is refunded in full.");
});

test("each question on the orders is answered from all 2,000 rows, in a context of 4,096 tokens", async () => {
  const documents = [{ id: "orders", text: ordersCsv() }];
  for (const { problem, expected } of itemsOf("orders")) {
    const run = await deployment.solve({ problem: { text: problem, documents } });
    expect([run.status, Number(run.answer)]).toEqual(["completed", Number(expected)]);
  }
});

test("each rota of the dataset passes the check", async () => {
  const request = await install("shift-plan");
  expect(itemsOf("shift-plan")[0]?.problem).toBe(read("shift-plan/problem.txt").trim());
  for (const { problem } of itemsOf("shift-plan")) {
    const run = await deployment.solve({ ...request, problem });
    expect(run).toMatchObject({ evidence: { class: "own_check" }, needs_review: false });
  }
});

test("two different rotas that both pass the check still give one", async () => {
  const swapped = { ...PLAN, Mon: "Cleo", Sat: "Ana", Sun: "Ben", Fri: "Cleo" };
  deployment.model = answering((prompt) => (prompt.includes("variable named answer") ? swapped : PLAN));
  const { run } = await follow("shift-plan");
  expect(run).toMatchObject({ status: "completed", output: PLAN, verification: "checked" });
});

test("the receipt of two programs on the orders fails once a far row changes", async () => {
  const [{ problem: text }] = itemsOf("orders");
  const withOrders = (csv: string) => ({ text, documents: [{ id: "orders", text: csv }] });
  const run = await deployment.solve({ problem: withOrders(ordersCsv()) });
  const receipt = (await deployment.api.get(`/v1/runs/${run.id}/receipt`)).body;
  expect(verifyReceipt(receipt).faults).toEqual([]);
  const changed = verifyReceipt({ ...receipt, problem: withOrders(`${ordersCsv()}3001,2026-12-31,north,paid,$1`) });
  expect(changed.faults[0]?.reason).toContain("72406.97");
});
