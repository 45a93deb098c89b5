import { expect, test } from "vitest";
import { runInProcess } from "../../test/support/engine.ts";
import { serveModel } from "../../test/support/served-model.ts";
import type { Effort } from "../engine/domain/model.ts";
import { isJsonObject } from "../lib/json.ts";

const FIELDS = ["reasoning_effort", "chat_template_kwargs", "thinking", "output_config", "thinkingConfig"];

function effortIn(body: Record<string, unknown>): object {
  const fields = { ...body, ...(isJsonObject(body.generationConfig) && body.generationConfig) };
  return Object.fromEntries(Object.entries(fields).filter(([name]) => FIELDS.includes(name)));
}

const OPENAI = "Unsupported value: 'reasoning_effort' does not support this value with this model.";
const ANTHROPIC = '"thinking.type" is not supported for this model. Use "output_config.effort".';
const GEMINI = "Thinking level is not supported for this model.";
const level = (thinkingLevel: string): object => ({ thinkingConfig: { thinkingLevel } });
const budget = (thinkingBudget: number): object => ({ thinkingConfig: { thinkingBudget } });
const output = (effort: string): object => ({ output_config: { effort } });

test.each<[string, Effort, string, object[]]>([
  ["openai-compatible", "high", OPENAI, [{ reasoning_effort: "high" }]],
  ["openai-compatible", "none", OPENAI, ["none", "minimal", "low"].map((reasoning_effort) => ({ reasoning_effort }))],
  ["workers-ai", "none", OPENAI, [{ chat_template_kwargs: { enable_thinking: false } }, { reasoning_effort: "low" }]],
  ["anthropic", "medium", ANTHROPIC, [{ thinking: { type: "adaptive" }, ...output("medium") }, output("medium")]],
  [
    "anthropic",
    "none",
    ANTHROPIC,
    [{ thinking: { type: "disabled" } }, { thinking: { type: "between_tools" } }, output("low")],
  ],
  ["gemini", "low", GEMINI, [level("low"), budget(1024)]],
  ["gemini", "none", GEMINI, [level("minimal"), level("low"), budget(0)]],
])(
  "%s is asked for %s in its own terms, and in the next way after each refusal",
  async (MODEL_PROVIDER, MODEL_EFFORT, message, ways) => {
    const served = await serveModel([{ status: 400, body: { error: { message } } }], { MODEL_PROVIDER, MODEL_EFFORT });
    for (const _ of ways) {
      expect(await served.attempt({ replySchema: undefined })).toMatchObject({
        failure: { code: "parameter_refused" },
      });
    }
    expect(await served.attempt({ replySchema: undefined })).toMatchObject({ failure: { code: "model_bad_request" } });
    expect(served.requests.map(({ body }) => effortIn(body))).toEqual([...ways, {}]);
  },
);

test("Anthropic's effort goes beside a schema, and outlasts its refusal", async () => {
  const error = { message: "output_config.format.schema: 'maxItems' is not supported" };
  const served = await serveModel([{ status: 400, body: { error } }], { MODEL_PROVIDER: "anthropic" });
  await served.attempt({ effort: "low" });
  await served.attempt({ effort: "low" });
  expect(served.requests.map(({ body }) => body.output_config)).toEqual([
    { effort: "low", format: expect.any(Object) },
    { effort: "low" },
  ]);
  expect(served.requests[0]?.body).not.toHaveProperty("temperature");
});

test("a role's effort wins over the model's", async () => {
  const { model, requests } = await serveModel(["Answer: 4"], { MODEL_EFFORT: "low" });
  const config = { roles: { cot: { effort: "high" } } };
  for (const strategy of ["cot", "direct"] as const) await runInProcess({ problem: "2 + 2?", strategy, model, config });
  expect(requests.map(({ body }) => body.reasoning_effort)).toEqual(["high", "low"]);
});

test("extra_body is merged in last, and a null removes a field", async () => {
  const MODEL_EXTRA_BODY =
    '{"seed": 1, "generationConfig": {"temperature": null, "thinkingConfig": {"thinkingLevel": "xhigh"}}}';
  const served = await serveModel([""], { MODEL_PROVIDER: "gemini", MODEL_EFFORT: "low", MODEL_EXTRA_BODY });
  await served.attempt();
  const { body } = served.requests[0] ?? expect.unreachable();
  expect(body).toMatchObject({ seed: 1, generationConfig: { maxOutputTokens: 50, ...level("xhigh") } });
  expect(body.generationConfig).not.toHaveProperty("temperature");
});

test("a field of extra_body that is refused ends the call, and the message names the setting", async () => {
  const refusal = { status: 400, body: { error: { message: "temperature is not supported" } } };
  const { model } = await serveModel([refusal], { MODEL_EXTRA_BODY: '{"temperature": 1}' });
  const { result } = await runInProcess({ problem: "2 + 2?", strategy: "direct", model });
  expect(result.error).toEqual({ code: "model_bad_request", message: expect.stringContaining("MODEL_EXTRA_BODY") });
});
