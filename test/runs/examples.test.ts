import { readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../cli/root.ts";
import { verifyReceipt } from "../../cli/verify.ts";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import { cairn, cairnJson } from "../cli/command.ts";
import { replyWith } from "../support/answering.ts";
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

const PLAN = { Mon: "Ana", Tue: "Ben", Wed: "Cleo", Thu: "Ana", Fri: "Ben", Sat: "Cleo", Sun: "Ana" };

test("a shift plan that breaks a rule goes back with the reason", async () => {
  const reason = "Cleo cannot work on Sun. Cleo works two days in a row, Sat and Sun.";
  deployment.model = ({ body }) =>
    replyWith((prompt) => JSON.stringify(prompt.includes(reason) ? PLAN : { ...PLAN, Sun: "Cleo" }), body.messages);
  const { run, receipt } = await follow("shift-plan");
  expect(run).toMatchObject({ status: "completed", output: PLAN, verification: "checked", warnings: [] });
  expect(readPrompt(deployment.requests[3]?.body.messages).inputs.gaps).toContain(reason);
  expect(receipt.settings.check).toBe(read("shift-plan/check.js"));
  expect(verifyReceipt(receipt)).toMatchObject({ ok: true, verification: "checked" });
});

test("a shift plan that is never mended is never returned", async () => {
  deployment.model = ({ body }) => replyWith(() => JSON.stringify({ ...PLAN, Wed: "Ana", Fri: "Ana" }), body.messages);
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
