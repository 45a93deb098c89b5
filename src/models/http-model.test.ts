import { describe, expect, test } from "vitest";
import { type InProcessOptions, type InProcessRun, runInProcess } from "../../test/support/engine.ts";
import { eventStream, openAiReply, type ScriptedResponse, startModelServer } from "../../test/support/model-server.ts";
import { type ServedModel, serveModel, TEST_KEY } from "../../test/support/served-model.ts";
import { type Clock, systemClock } from "../engine/runtime/clock.ts";
import { modelRegistry } from "./index.ts";

const ANSWER = "Answer: 4";
const NO_TOKENS = { input_tokens: 0, output_tokens: 0, cached_tokens: 0 };
const HALF_A_STREAM = eventStream([{ choices: [{ delta: { content: ANSWER } }] }]);

function refusal(status: number, error: object, headers: Record<string, string> = {}): ScriptedResponse {
  return { status, headers, body: { error } };
}

/** A run of one call. Waits of under a minute are recorded and skipped; the run's own deadline is further off. */
async function run(
  { model }: Pick<ServedModel, "model">,
  options: Partial<InProcessOptions> = {},
): Promise<InProcessRun & { waits: number[] }> {
  const waits: number[] = [];
  let now = 0;
  const clock: Clock = {
    ...systemClock,
    now: () => now,
    sleep: async (ms) => {
      waits.push(ms);
      now += ms;
    },
  };
  return {
    ...(await runInProcess({ problem: "What is 2 + 2?", strategy: "direct", model, clock, ...options })),
    waits,
  };
}

describe("a reply", () => {
  test.each(["reasoning_content", "reasoning"])("has its %s kept, and never parsed", async (field) => {
    const { result, entries } = await run(
      await serveModel([openAiReply(ANSWER, { message: { [field]: "Answer: 5" } })]),
    );
    expect(result.answer).toBe("4");
    expect(entries.find(({ record }) => record.kind === "result")?.record).toMatchObject({
      reply: { text: ANSWER, reasoning: "Answer: 5" },
    });
  });

  test("in parts has its text parts joined", async () => {
    const parts = [
      { type: "thinking", text: "Answer: 5" },
      { type: "reasoning_text", text: "Answer: 6" },
      { type: "thinking", thinking: [{ type: "text", text: "Answer: 7" }] },
      { type: "text", text: "Ans" },
      { type: "text", text: "wer: 4" },
    ];
    expect(await (await serveModel([openAiReply(parts)])).attempt()).toMatchObject({ reply: { text: ANSWER } });
  });

  test.each([
    ["null content", openAiReply(null)],
    ["empty content", openAiReply("")],
    ["only thinking", openAiReply(" \n", { message: { reasoning: ANSWER } })],
    ["an empty list of choices", { body: { choices: [] } }],
    ["no choices", { body: {} }],
  ])("with %s is asked for once more", async (_, empty) => {
    expect((await run(await serveModel([empty, ANSWER]))).result.answer).toBe("4");
    const { result } = await run(await serveModel([empty]));
    expect(result).toMatchObject({ error: { code: "empty_reply" }, steps: [], usage: { calls: 2 } });
  });

  test.each([null, "Answer: 12"])("cut at the cap after %j is counted and not used", async (content) => {
    const { result } = await run(await serveModel([openAiReply(content, { finish_reason: "length" })]));
    expect(result).toMatchObject({ answer: null, usage: { calls: 1, input_tokens: 20, output_tokens: 5 } });
    expect(result.error).toEqual({ code: "reply_truncated", message: expect.stringContaining("cap of 400") });
  });

  test.each([
    openAiReply(null, { message: { refusal: "I cannot help with that." } }),
    openAiReply([{ type: "refusal", refusal: "No." }]),
    openAiReply(ANSWER, { finish_reason: "content_filter" }),
    refusal(400, { code: "content_filter", message: "The prompt was filtered." }),
  ])("that is refused or filtered is not retried (%#)", async (response) => {
    const { result } = await run(await serveModel([response]));
    expect(result).toMatchObject({ error: { code: "model_refused" }, usage: { calls: 1 } });
  });
});

describe("usage", () => {
  test("prices cached tokens apart, and counts thinking that only the total holds", async () => {
    const usage = {
      prompt_tokens: 100,
      completion_tokens: 10,
      total_tokens: 130,
      prompt_tokens_details: { cached_tokens: 60 },
    };
    const MODEL_PRICES = '{"input": 10, "output": 100, "cached_input": 1}';
    const { result } = await run(await serveModel([openAiReply(ANSWER, { usage })], { MODEL_PRICES }));
    expect(result.usage).toMatchObject({ input_tokens: 100, output_tokens: 30, cost_usd: 0.00346, estimated: false });
  });

  test.each([null, { prompt_tokens: 0, completion_tokens: 0 }, { prompt_tokens: -1 }])(
    "%j is estimated",
    async (usage) => {
      const { result } = await run(await serveModel([openAiReply(ANSWER, { usage })]));
      expect(result).toMatchObject({ answer: "4", usage: { estimated: true, output_tokens: 5 } });
      expect(result.usage.input_tokens).toBeGreaterThan(100);
    },
  );

  test("past the cap is charged in full, with a warning", async () => {
    const usage = { prompt_tokens: 20, completion_tokens: 900 };
    const { result } = await run(await serveModel([openAiReply(ANSWER, { usage })]));
    expect(result.usage.output_tokens).toBe(900);
    expect(result.warnings).toEqual([expect.stringContaining("past its token cap")]);
  });
});

describe("a refused parameter", () => {
  const unsupported = (name: string): ScriptedResponse =>
    refusal(400, { message: `Unsupported parameter: '${name}' is not supported with this model.` });

  test.each(["temperature", "stop", "response_format", "stream_options"])(
    "%s is left out from then on",
    async (name) => {
      const served = await serveModel(({ body }) => (name in body ? unsupported(name) : ANSWER), {
        MODEL_STREAM: "true",
      });
      const failure = { code: "parameter_refused", retry_in_ms: 0 };
      expect(await served.attempt()).toMatchObject({ failure, tokens: NO_TOKENS });
      expect(await served.attempt()).toMatchObject({ reply: { text: ANSWER } });
      const [before = [], after] = served.requests.map(({ body }) => Object.keys(body));
      expect(after).toEqual(before.filter((key) => key !== name));
    },
  );

  test("max_tokens takes its other name, and later runs pay for no refusal", async () => {
    const served = await serveModel(({ body }) => {
      if (body.max_tokens)
        return refusal(400, { message: "'max_tokens' is not supported. Use 'max_completion_tokens'." });
      const refused = ["temperature", "stop"].find((name) => name in body);
      return refused ? unsupported(refused) : ANSWER;
    });
    expect((await run(served)).result).toMatchObject({ answer: "4", usage: { calls: 4, input_tokens: 20 } });
    expect((await run(served)).result).toMatchObject({ answer: "4", usage: { calls: 1 } });
    expect(served.requests.at(-1)?.body.max_completion_tokens).toBe(400);
  });

  test("the cap is left out once both its names are refused", async () => {
    const served = await serveModel([unsupported("max_tokens"), unsupported("max_completion_tokens"), ANSWER]);
    expect((await run(served)).result.answer).toBe("4");
    expect(Object.keys(served.requests[2]?.body ?? {})).toEqual(["model", "messages", "temperature", "stop"]);
  });

  test("is retried by every call that was in flight with it", async () => {
    const served = await serveModel([unsupported("temperature")]);
    const results = await Promise.all([served.attempt(), served.attempt()]);
    expect(results).toMatchObject([{ failure: { retry_in_ms: 0 } }, { failure: { retry_in_ms: 0 } }]);
  });

  test("is found in a validation list, whatever input that echoes", async () => {
    const detail = [{ loc: ["body", "stop"], msg: "Extra inputs are not permitted", input: { temperature: 0.3 } }];
    const result = await (await serveModel([{ status: 422, body: { detail } }])).attempt();
    expect(result).toMatchObject({ failure: { message: expect.stringContaining("refused the parameter stop") } });
  });

  test("that is still refused once it is gone ends the call", async () => {
    const { result } = await run(await serveModel([unsupported("temperature")]));
    expect(result).toMatchObject({ error: { code: "model_bad_request" }, usage: { calls: 2 } });
  });

  test("is not what a cap that is too high is", async () => {
    const served = await serveModel([
      refusal(400, { param: "max_tokens", message: "max_tokens is too large: 400." }),
      ANSWER,
    ]);
    expect((await run(served)).result.error?.code).toBe("model_bad_request");
    await served.attempt();
    expect(served.requests[1]?.body.max_tokens).toBe(50);
  });
});

describe("context", () => {
  test("a prompt longer than the configured context is never sent", async () => {
    const served = await serveModel([ANSWER], { MODEL_CONTEXT: "1000" });
    const { result } = await run(served, { problem: "word ".repeat(2000) });
    expect(result.error?.code).toBe("context_exceeded");
    expect(served.requests).toEqual([]);
  });

  test.each([
    { code: "context_length_exceeded", message: "Too long." },
    { message: "'max_tokens' is too large: 400. This model's maximum context length is 512 tokens." },
    { type: "exceed_context_size_error", message: "the request exceeds the available context size" },
  ])("%j is tried once with less", async (error) => {
    const served = await serveModel([refusal(400, error)]);
    expect((await run(served)).result.error?.code).toBe("context_exceeded");
    const [first = 0, second, ...more] = served.requests.map(({ body }) => JSON.stringify(body.messages).length);
    expect(second).toBeLessThan(first);
    expect(more).toEqual([]);
  });
});

describe("a rate limit", () => {
  test.each<[Record<string, string>, number]>([
    [{ "retry-after": "7" }, 7000],
    [{ "retry-after": "7", "retry-after-ms": "6500" }, 6500],
    [{ "retry-after": "Mon, 01 Jan 2024 00:00:09 GMT", date: "Mon, 01 Jan 2024 00:00:00 GMT" }, 9000],
  ])("with %j waits %i ms", async (headers, wait) => {
    const { result, waits } = await run(await serveModel([refusal(429, { message: "Slow down." }, headers), ANSWER]));
    expect(result).toMatchObject({ answer: "4", usage: { calls: 2, input_tokens: 20, estimated: false } });
    expect(waits).toEqual([wait]);
  });

  test("fails at once where the wait would pass the time limit", async () => {
    const { result } = await run(await serveModel([refusal(429, {}, { "retry-after": "3600" })]));
    expect(result.error).toEqual({ code: "model_rate_limited", message: expect.stringContaining("max_seconds") });
    expect(result.usage.calls).toBe(1);
  });

  test("that lasts ends the call", async () => {
    const { result } = await run(await serveModel([refusal(429, {})]));
    expect(result).toMatchObject({ error: { code: "model_rate_limited" }, usage: { calls: 6 } });
  });
});

test.each([
  [429, "insufficient_quota", "model_quota_exhausted", "MODEL_API_KEY"],
  [402, "", "model_quota_exhausted", "MODEL_API_KEY"],
  [401, "invalid_api_key", "model_unauthorized", "MODEL_API_KEY"],
  [403, "", "model_unauthorized", "MODEL_API_KEY"],
  [404, "", "model_not_found", "MODEL_NAME"],
  [410, "", "model_not_found", "MODEL_NAME"],
  [307, "", "model_not_found", "MODEL_BASE_URL"],
  [400, "", "model_bad_request", "HTTP 400"],
])("%i %s fails at once as %s, names %s and holds no key", async (status, type, code, named) => {
  const served = await serveModel([
    refusal(status, { type, message: `Not with ${TEST_KEY}.` }, { location: "/moved" }),
  ]);
  const { result, entries } = await run(served);
  expect(result.error).toEqual({ code, message: expect.stringContaining(named) });
  expect(result.usage).toMatchObject({ input_tokens: 0, output_tokens: 0 });
  expect(served.requests).toHaveLength(1);
  expect(JSON.stringify(entries)).not.toContain(TEST_KEY);
});

describe("a passing fault", () => {
  test.each<[string, ScriptedResponse]>([
    ...[500, 502, 503, 529].map((status): [string, ScriptedResponse] => [
      `${status}`,
      refusal(status, { message: "Oh." }),
    ]),
    ["an HTML error page", { status: 502, body: "<html><h1>Bad gateway</h1></html>" }],
    ["an HTML page under 200", { body: "<html>Down for maintenance</html>" }],
    ["an error under 200", { body: { error: { message: "Upstream failed.", code: 502 } } }],
    ["an error as plain text under 200", { body: { error: "Upstream failed." } }],
    ["half a JSON body", { body: '{"choices": [{"message": {"content": "Answer: 4' }],
    ["a stream that ends early", HALF_A_STREAM],
    ["a stream that breaks", { ...HALF_A_STREAM, end: "break" }],
    ["an error in a stream", eventStream([{ choices: [{ delta: { content: ANSWER } }] }, { error: {} }, "[DONE]"])],
    ["a reply that ends in an error", openAiReply(ANSWER, { finish_reason: "error" })],
  ])("%s is retried three times with backoff", async (_, response) => {
    const served = await serveModel([response]);
    const { result, waits } = await run(served);
    expect(result).toMatchObject({ answer: null, error: { code: "model_unavailable" }, usage: { calls: 4 } });
    expect(served.requests).toHaveLength(4);
    expect(waits.map((wait, index) => wait >= 250 * 2 ** index && wait <= 500 * 2 ** index)).toEqual([
      true,
      true,
      true,
    ]);
  });

  test.each<[string, () => ScriptedResponse | Promise<never>]>([
    ["never answers", () => new Promise<never>(() => {})],
    ["stalls in the body", () => ({ body: '{"choices": [', end: "stall" })],
    ["stalls in a stream", () => ({ ...HALF_A_STREAM, end: "stall" })],
  ])("a model that %s times out, and is charged by estimate", async (_, handler) => {
    const { result } = await run(await serveModel(handler), { config: { call_timeout_seconds: 0.05 } });
    expect(result).toMatchObject({ answer: null, error: { code: "model_timeout" } });
    expect(result.usage).toMatchObject({ calls: 4, output_tokens: 1600, estimated: true });
  });

  test("a server that is down costs nothing, and the message names its setting", async () => {
    const server = await startModelServer(() => ANSWER);
    await server.stop();
    const { result } = await run({ model: modelRegistry({ MODEL_NAME: "m", MODEL_BASE_URL: server.url }).get(null) });
    expect(result.error).toEqual({ code: "model_unavailable", message: expect.stringContaining("MODEL_BASE_URL") });
    expect(result.usage).toMatchObject({ calls: 4, input_tokens: 0 });
  });
});

test.each([
  ["a response", "16 MB", () => "x".repeat(17 * 2 ** 20)],
  ["a reply", "512 KB", () => "\u0000".repeat(100_000)],
  ["thinking", "512 KB", () => openAiReply(ANSWER, { message: { reasoning: "x".repeat(600_000) } })],
])("%s past %s is neither kept nor asked for again", async (_, limit, handler) => {
  const { result, entries } = await run(await serveModel(handler));
  expect(result.error).toEqual({ code: "reply_too_large", message: expect.stringContaining(limit) });
  expect(result.usage.calls).toBe(1);
  expect(JSON.stringify(entries).length).toBeLessThan(10_000);
});

test("a reply that ends in its thinking is asked for again without the stop sequences", async () => {
  const served = await serveModel(({ body }) => (body.stop ? "<think>Let me restate it." : ANSWER));
  expect((await run(served)).result).toMatchObject({ answer: "4", usage: { calls: 2 } });
});

describe("a finish reason", () => {
  const REASONS = {
    whole: ["stop", "STOP", "eos", "eos_token", "end_turn", "stop_sequence", "COMPLETE", "normal", "unknown", ""],
    cut: [
      "MAX_TOKENS",
      "max_output_tokens",
      "model_length",
      "maxTokens",
      "token_limit",
      "model_context_window_exceeded",
    ],
    model_refused: [
      "SAFETY",
      "content-filter",
      "refusal",
      "RECITATION",
      "sensitive",
      "guardrail_intervened",
      "ERROR_TOXIC",
    ],
    model_unavailable: [
      "network_error",
      "ERROR",
      "aborted",
      "cancelled",
      "TIMEOUT",
      "OTHER",
      "schema_enforcement_failed",
    ],
    empty_reply: ["tool_calls", "tool_use", "function_call"],
  };
  test.each(Object.entries(REASONS))("can mean %s", async (meaning, reasons) => {
    const served = await serveModel(reasons.map((finish_reason) => openAiReply(ANSWER, { finish_reason })));
    for (const reason of reasons) {
      const result = await served.attempt();
      const found = "failure" in result ? result.failure.code : result.reply.truncated ? "cut" : "whole";
      expect(found, reason).toBe(meaning);
    }
  });

  test("of the provider behind a gateway counts too", async () => {
    const choice = { message: { content: ANSWER }, finish_reason: "stop", native_finish_reason: "MAX_TOKENS" };
    const served = await serveModel([{ body: { choices: [choice] } }]);
    expect(await served.attempt()).toMatchObject({ reply: { truncated: true } });
  });
});

describe("a call of a tool in the text", () => {
  test.each([
    'I will work it out. <tool_call>{"name": "add"}</tool_call>\n',
    '<think>Hm.</think>[TOOL_CALLS]add{"a": 2}',
    '<function_calls>\n<invoke name="add">\n</invoke>\n</function_calls>',
    "<tool_call>\n<function=add>\n</function>\n</tool_call>",
    "<｜tool▁calls▁begin｜>add",
    "<|tool_call>call:add{a:2}<tool_call|>",
    '<|channel|>commentary to=functions.add<|message|>{"a": 2}',
  ])("is no reply: %j", async (text) => {
    const failure = { code: "empty_reply", message: expect.stringContaining("called a tool") };
    expect(await (await serveModel([text])).attempt()).toMatchObject({ failure });
  });

  test.each([
    "Answer: The tag is <tool_call>",
    "Answer: Mistral writes `[TOOL_CALLS]`.",
    "Answer:\n```xml\n<tool_call>{}</tool_call>\n```",
    "<tool_call>{}</tool_call>\nThere is no tool, so I add them myself.\nAnswer: 4",
    "<think><tool_call>{}</tool_call></think>Answer: 4",
  ])("is not what this is: %j", async (text) => {
    expect(await (await serveModel([text])).attempt()).toMatchObject({ reply: { text } });
  });
});

test.each([
  [400, "Unsupported value: 'messages[0].role' does not support 'system' with this model."],
  [400, "Developer instruction is not enabled for models/gemma"],
  [400, "Conversation roles must alternate user/assistant/user/assistant/..."],
  [422, "This model does not support system messages."],
  [500, "Jinja Exception: System role not supported"],
])("after %i %s, the system's text goes in the user's turn", async (status, message) => {
  const served = await serveModel([refusal(status, { message })]);
  expect(await served.attempt()).toMatchObject({ failure: { code: "parameter_refused" } });
  expect(await served.attempt()).not.toMatchObject({ failure: { code: "parameter_refused" } });
  expect(served.requests[1]?.body.messages).toEqual([{ role: "user", content: "Be brief.\n\nWhat is 2 + 2?" }]);
});

describe("a gateway's error", () => {
  const passedOn = (code: number, metadata: object): ScriptedResponse =>
    refusal(code, { code, message: "Provider returned error", metadata });
  const raw = (error: object): object => ({ raw: JSON.stringify({ error }) });

  test.each<[string, string, ScriptedResponse]>([
    ["context_exceeded", "prompt is too long", passedOn(400, raw({ message: "prompt is too long" }))],
    ["parameter_refused", "parameter stop", passedOn(400, raw({ message: "Not supported.", param: "stop" }))],
    ["model_bad_request", "No such thing", passedOn(400, { raw: { message: "No such thing." } })],
    ["model_rate_limited", "busy upstream", passedOn(429, { raw: "The model is busy upstream." })],
    ["model_refused", "violence", passedOn(403, { reasons: ["violence"], flagged_input: "Some text." })],
    ["model_refused", "HTTP 403", passedOn(403, { error_type: "content_policy_violation" })],
    ["model_unauthorized", "MODEL_API_KEY", passedOn(403, { error_type: "permission_denied" })],
    [
      "model_rate_limited",
      "Slow",
      { body: { choices: [{ message: { content: ANSWER }, error: { code: 429, message: "Slow." } }] } },
    ],
  ])("is %s, and says %j", async (code, said, response) => {
    const failure = { code, message: expect.stringContaining(said) };
    expect(await (await serveModel([response])).attempt()).toMatchObject({ failure });
  });
});

test("cancelling interrupts the request in flight", async () => {
  const cancel = new AbortController();
  const served = await serveModel(() => new Promise(() => cancel.abort()));
  const { result, entries } = await run(served, { cancelled: cancel.signal });
  expect(result).toMatchObject({ status: "cancelled", usage: { calls: 1, estimated: true } });
  expect(entries[1]?.record).toMatchObject({ failure: { code: "interrupted" } });
});

test("the time limit interrupts the request in flight", async () => {
  const served = await serveModel(() => new Promise(() => {}));
  const { result } = await run(served, { clock: systemClock, limits: { max_seconds: 0.2 } });
  expect(result).toMatchObject({ status: "incomplete", stop_reason: "max_seconds" });
});
