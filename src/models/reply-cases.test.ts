import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import { runInProcess } from "../../test/support/engine.ts";
import type { ModelHandler, ReceivedRequest } from "../../test/support/model-server.ts";
import { misses, proposes } from "../../test/support/script.ts";
import { serveModel } from "../../test/support/served-model.ts";
import type { StrategyName } from "../engine/strategies/registry.ts";

interface Case {
  provider_sends: { code?: number };
  /** The strategy and the role. */
  asked: `${StrategyName}/${string}`;
  expected: string;
}

const CASES: Case[] = readFileSync(new URL("../../test/cases/replies.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const answered = (calls: number): object => ({ status: "completed", answer: "128", usage: { calls } });
const failed = (code: string, calls: number): object => ({ answer: null, error: { code }, usage: { calls } });
/** What each row's `expected` says, in the order of the file. */
const RESULTS: { result: object; answersIf?: (request: ReceivedRequest) => boolean }[] = [
  ...Array.from({ length: 5 }, () => ({ result: answered(1) })),
  { result: failed("reply_truncated", 3) },
  { result: { steps: [] } },
  { result: { steps: [{ verified_by: "model" }] } },
  { result: failed("reply_truncated", 1) },
  { result: answered(2), answersIf: ({ index }) => index > 0 },
  { result: failed("model_refused", 1) },
  ...Array.from({ length: 3 }, () => ({ result: answered(1) })),
  { result: failed("empty_reply", 2) },
  { result: failed("empty_reply", 2) },
  { result: answered(2), answersIf: ({ body }) => body.messages.every(({ role }) => role !== "system") },
  { result: answered(2), answersIf: ({ body }) => Number(body.max_tokens) >= 1500 },
];

test.each(CASES.map((row, index) => ({ ...row, index })))(
  "$index: $expected",
  async ({ provider_sends, asked, index }) => {
    const { result, answersIf } = RESULTS[index] ?? expect.unreachable();
    const strategy = asked.split("/")[0] as StrategyName;
    const { code } = provider_sends;
    const handler: ModelHandler = (request) => {
      if (answersIf?.(request)) return "Answer: 128";
      const outputs = strategy === "cr" ? readPrompt(request.body.messages).outputs : [];
      if (outputs.includes("proposed_steps")) return proposes("c1: Each jar is full of olives.");
      if (outputs.includes("status")) return misses("The total.");
      return code ? { status: code, body: provider_sends } : { body: { choices: [provider_sends] } };
    };
    const { model } = await serveModel(handler);
    const problem = "There are 8 jars of 16 olives. How many olives are there?";
    const run = await runInProcess({ problem, strategy, model, limits: { max_iterations: 1 } });
    expect(run.result).toMatchObject(result);
    if (strategy === "cr") expect(run.entries.map(({ key }) => key).join()).toContain("verify#1:result");
  },
);
