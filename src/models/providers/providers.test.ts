import { describe, expect, test } from "vitest";
import { eventStream, type ScriptedResponse } from "../../../test/support/model-server.ts";
import { type ServedModel, serveModel, TEST_KEY, TEST_REQUEST } from "../../../test/support/served-model.ts";
import { PROVIDERS } from "./index.ts";

const WHOLE = {
  reply: { text: "It is 4.", reasoning: "Add them.", truncated: false },
  tokens: { input_tokens: 30, output_tokens: 9, cached_tokens: 12 },
};
const BROKEN = { failure: { code: "model_unavailable", retry_in_ms: expect.any(Number) }, tokens: null };
const STREAM = { MODEL_STREAM: "true" };

type Serve = (response: ScriptedResponse, settings?: Record<string, string>) => Promise<ServedModel>;
const speaking =
  (defaults: Record<string, string>): Serve =>
  (response, settings) =>
    serveModel([response], { ...defaults, ...settings });

describe.each(["openai-compatible", "workers-ai"])("%s", (MODEL_PROVIDER) => {
  const serve = speaking({ MODEL_PROVIDER });
  const usage = {
    prompt_tokens: 30,
    completion_tokens: 9,
    total_tokens: 39,
    prompt_tokens_details: { cached_tokens: 12 },
  };
  const message = { role: "assistant", content: "It is 4.", reasoning_content: "Add them." };
  const reply = { body: { choices: [{ index: 0, message, finish_reason: "stop" }], usage } };

  // ax has rules of its own for the ids after the first.
  test.each(["m", "o3", "gpt-5.5-pro", "gpt-6-astra"])("asks %s in the same way", async (MODEL_NAME) => {
    const { attempt, requests } = await serve(reply, { MODEL_NAME });
    expect(await attempt()).toEqual(WHOLE);
    expect(requests[0]?.headers.authorization).toBe(`Bearer ${TEST_KEY}`);
    expect(requests[0]?.body).toEqual({
      model: MODEL_NAME,
      messages: TEST_REQUEST.messages,
      max_tokens: 50,
      temperature: 0.3,
      stop: ["\nProblem:"],
      response_format: {
        type: "json_schema",
        json_schema: { name: "reply", strict: true, schema: TEST_REQUEST.replySchema },
      },
    });
  });

  test("streams", async () => {
    const deltas = [{ reasoning: "Add them." }, { content: "It is" }, { content: " 4." }];
    const chunks = deltas.map((delta) => ({ choices: [{ delta, finish_reason: null }], usage: null }));
    const end = [{ choices: [{ delta: {}, finish_reason: "stop" }] }, { choices: [], usage }, "[DONE]"];
    const { attempt, requests } = await serve(eventStream([...chunks, ...end]), STREAM);
    expect(await attempt()).toEqual(WHOLE);
    expect(requests[0]?.body).toMatchObject({ stream: true, stream_options: { include_usage: true } });
  });

  test.each([
    ["/v1", "/v1/chat/completions"],
    ["/v1/", "/v1/chat/completions"],
    ["/v1/chat/completions", "/v1/chat/completions"],
    ["/v1/chat/completions/", "/v1/chat/completions"],
    ["/deployments/d?api-version=1", "/deployments/d/chat/completions?api-version=1"],
  ])("takes the base URL %s", async (base, path) => {
    const { attempt, requests } = await serve(reply, { MODEL_BASE_URL: `{origin}${base}` });
    await attempt();
    expect(requests[0]?.path).toBe(path);
  });

  test.each([[{ answer: 4 }], [["a", "b"]], [[{ claim: "A." }]], [128], [false]])(
    "reads the content %j as JSON",
    async (content) => {
      const { attempt } = await serve({ body: { choices: [{ message: { content }, finish_reason: "stop" }] } });
      expect(await attempt()).toMatchObject({ reply: { text: JSON.stringify(content) } });
    },
  );

  test("sends no key where it has none", async () => {
    const { attempt, requests } = await serve(reply, { MODEL_API_KEY: "" });
    expect(await attempt()).toEqual(WHOLE);
    expect(requests[0]?.headers).not.toHaveProperty("authorization");
  });
});

test.each(Object.keys(PROVIDERS))("%s writes each request as if it were the only one", async (MODEL_PROVIDER) => {
  const requests = [0, 1, 2].map((index) => ({
    messages: [{ role: "user" as const, content: `Question ${index}` }],
    ...(index === 1 && { maxTokens: 7, temperature: 1, stop: [], replySchema: undefined }),
  }));
  const bodies = ({ requests }: ServedModel): string[] => requests.map(({ body }) => JSON.stringify(body));
  const alone: string[] = [];
  for (const request of requests) {
    const fresh = await serveModel([""], { MODEL_PROVIDER });
    await fresh.attempt(request);
    alone.push(...bodies(fresh));
  }

  const shared = await serveModel([""], { MODEL_PROVIDER });
  for (const request of requests) await shared.attempt(request);
  expect(bodies(shared)).toEqual(alone);
  await Promise.all(requests.map((request) => shared.attempt(request)));
  expect(bodies(shared).slice(requests.length).sort()).toEqual(alone.toSorted());
});

test.each([
  [400, 5007, "No such model @cf/x or task", "model_not_found"],
  [401, 10000, "Authentication error", "model_unauthorized"],
  [408, 3007, "Request timeout", "model_unavailable"],
  [413, 3006, "Request is too large", "context_exceeded"],
  [429, 3036, "You have used up your daily free allocation", "model_quota_exhausted"],
  [429, 3040, "No more data centers to forward the request to", "model_rate_limited"],
])("workers-ai: %i with code %i (%s) is %s", async (status, number, message, code) => {
  const body = { success: false, result: null, errors: [{ code: number, message }], messages: [] };
  const { attempt } = await serveModel([{ status, body }], { MODEL_PROVIDER: "workers-ai" });
  expect(await attempt()).toMatchObject({ failure: { code } });
});

describe("anthropic", () => {
  const serve = speaking({ MODEL_PROVIDER: "anthropic" });
  const usage = { input_tokens: 10, cache_creation_input_tokens: 8, cache_read_input_tokens: 12, output_tokens: 9 };
  const content = [
    { type: "thinking", thinking: "Add them.", signature: "s" },
    { type: "text", text: "It is" },
    { type: "text", text: " 4." },
  ];
  const reply = (stop_reason: string): ScriptedResponse => ({ body: { type: "message", content, stop_reason, usage } });
  const error = (type: string, message: string): Record<string, unknown> => ({
    type: "error",
    error: { type, message },
  });
  const refused = { stop_reason: "refusal", stop_details: { type: "refusal", category: "bio", explanation: "No." } };
  const REFUSED = { failure: { code: "model_refused", message: expect.stringContaining("bio: No.") } };
  const events = [
    { type: "message_start", message: { content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } } },
    { type: "content_block_start", index: 0, content_block: { type: "thinking", thinking: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "thinking_delta", thinking: "Add them." } },
    { type: "content_block_stop", index: 0 },
    { type: "ping" },
    { type: "content_block_start", index: 1, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 1, delta: { type: "text_delta", text: "It is 4." } },
    { type: "content_block_stop", index: 1 },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 9 } },
    { type: "message_stop" },
  ];

  test.each(["", "/v1/", "/v1/messages"])("is asked at the base URL %j, within its temperatures", async (base) => {
    const { attempt, requests } = await serve(reply("stop_sequence"), { MODEL_BASE_URL: `{origin}${base}` });
    expect(await attempt({ temperature: 1.5 })).toEqual(WHOLE);
    const headers = { "x-api-key": TEST_KEY, "anthropic-version": "2023-06-01" };
    expect(requests).toMatchObject([{ path: "/v1/messages", headers }]);
    expect(requests[0]?.body).toEqual({
      model: "m",
      system: [{ type: "text", text: "Be brief." }],
      messages: [{ role: "user", content: "What is 2 + 2?" }],
      max_tokens: 50,
      temperature: 1,
      stop_sequences: ["\nProblem:"],
      output_config: { format: { type: "json_schema", schema: TEST_REQUEST.replySchema } },
    });
  });

  test("streams", async () => {
    const { attempt, requests } = await serve(eventStream(events), STREAM);
    expect(await attempt()).toEqual(WHOLE);
    expect(requests[0]?.body.stream).toBe(true);
  });

  test.each([
    ["the cap", reply("max_tokens"), { reply: { truncated: true }, tokens: WHOLE.tokens }],
    ["a refusal", reply("refusal"), { failure: { code: "model_refused", retry_in_ms: null }, tokens: WHOLE.tokens }],
    ["the cause of a refusal", { body: { content: [], ...refused } }, REFUSED],
    ["that cause in a stream", eventStream([{ type: "message_delta", delta: refused }]), REFUSED],
    ["a stream that ends early", eventStream(events.slice(0, -2)), BROKEN],
    ["overload in a stream", eventStream([...events.slice(0, -2), error("overloaded_error", "Overloaded")]), BROKEN],
    [
      "a rate limit",
      { status: 429, headers: { "retry-after": "3" }, body: error("rate_limit_error", "Too many.") },
      { failure: { code: "model_rate_limited", retry_in_ms: 3000 } },
    ],
  ])("reads %s", async (_, response, result) => {
    expect(await (await serve(response)).attempt()).toMatchObject(result);
  });

  test.each([
    [529, "overloaded_error", "Overloaded", "model_unavailable"],
    [429, "rate_limit_error", "The spend limit is reached.", "model_quota_exhausted"],
    [400, "invalid_request_error", "Your credit balance is too low.", "model_quota_exhausted"],
    [400, "invalid_request_error", "prompt is too long: 250000 tokens > 200000 maximum", "context_exceeded"],
    [400, "invalid_request_error", "`temperature` is deprecated for this model.", "parameter_refused"],
    [400, "invalid_request_error", "output_config.format.schema: 'maxItems' is not supported", "parameter_refused"],
    [400, "invalid_request_error", "max_tokens: 90000 > 64000", "model_bad_request"],
    [401, "authentication_error", "invalid x-api-key", "model_unauthorized"],
    [404, "not_found_error", "model: m", "model_not_found"],
  ])("%i %s (%s) is %s", async (status, type, message, code) => {
    expect(await (await serve({ status, body: error(type, message) })).attempt()).toMatchObject({ failure: { code } });
  });
});

describe("gemini", () => {
  const serve = speaking({ MODEL_PROVIDER: "gemini", MODEL_BASE_URL: "{origin}" });
  const usageMetadata = {
    promptTokenCount: 30,
    cachedContentTokenCount: 12,
    candidatesTokenCount: 4,
    thoughtsTokenCount: 5,
  };
  const parts = [{ text: "Add them.", thought: true }, { text: "It is" }, { text: " 4." }];
  const chunk = (some: object[] | undefined, finishReason?: string): Record<string, unknown> => ({
    candidates: [{ content: { role: "model", parts: some }, finishReason }],
    usageMetadata: finishReason ? usageMetadata : { promptTokenCount: 30 },
  });
  const error = (code: number, message: string, details: object[] = []): ScriptedResponse => ({
    status: code,
    body: { error: { code, message, status: code === 429 ? "RESOURCE_EXHAUSTED" : "INVALID_ARGUMENT", details } },
  });
  const quota = (quotaId: string): ScriptedResponse =>
    error(429, "You exceeded your current quota, please check your plan and billing details.", [
      { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId }] },
      { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "12.5s" },
    ]);

  test.each(["m", "models/m"])("is asked for %s", async (MODEL_NAME) => {
    const { attempt, requests } = await serve({ body: chunk(parts, "STOP") }, { MODEL_NAME });
    expect(await attempt()).toEqual(WHOLE);
    expect(requests).toMatchObject([
      { path: "/v1beta/models/m:generateContent", headers: { "x-goog-api-key": TEST_KEY } },
    ]);
    expect(requests[0]?.body).toEqual({
      systemInstruction: { role: "user", parts: [{ text: "Be brief." }] },
      contents: [{ role: "user", parts: [{ text: "What is 2 + 2?" }] }],
      generationConfig: {
        maxOutputTokens: 50,
        temperature: 0.3,
        candidateCount: 1,
        stopSequences: ["\nProblem:"],
        responseMimeType: "application/json",
        responseJsonSchema: TEST_REQUEST.replySchema,
      },
    });
  });

  test("streams", async () => {
    const { attempt, requests } = await serve(
      eventStream([chunk(parts.slice(0, 2)), chunk(parts.slice(2), "STOP")]),
      STREAM,
    );
    expect(await attempt()).toEqual(WHOLE);
    expect(requests[0]?.path).toBe("/v1beta/models/m:streamGenerateContent?alt=sse");
  });

  test("leaves out a refused temperature", async () => {
    const { attempt, requests } = await serve(error(400, "Temperature is not supported for this model."));
    expect(await attempt()).toMatchObject({ failure: { code: "parameter_refused" } });
    await attempt();
    expect(requests[1]?.body.generationConfig).toHaveProperty("maxOutputTokens");
    expect(requests[1]?.body.generationConfig).not.toHaveProperty("temperature");
  });

  test.each([
    ["a cap spent on thinking", { body: chunk(undefined, "MAX_TOKENS") }, { reply: { text: "", truncated: true } }],
    ["a stream that ends early", eventStream([chunk(parts)]), BROKEN],
    ["a minute's quota", quota("RequestsPerMinute"), { failure: { code: "model_rate_limited", retry_in_ms: 12_500 } }],
  ])("reads %s", async (_, response, result) => {
    expect(await (await serve(response)).attempt()).toMatchObject(result);
  });

  test.each([
    ["a filtered reply", "model_refused", { body: chunk(parts, "SAFETY") }],
    ["a call of a tool", "empty_reply", { body: chunk([...parts, { functionCall: { name: "add" } }], "STOP") }],
    ["a reason that is new", "model_unavailable", { body: chunk(parts, "SOMETHING_ELSE") }],
    ["a blocked prompt", "model_refused", { body: { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } } }],
    ["a day's quota", "model_quota_exhausted", quota("GenerateRequestsPerDayPerProjectPerModel")],
    ["a bad key", "model_unauthorized", error(400, "API key not valid.", [{ reason: "API_KEY_INVALID" }])],
    ["a long prompt", "context_exceeded", error(400, "The input token count (9) exceeds the maximum allowed (8).")],
    ["overload", "model_unavailable", error(503, "The model is overloaded.")],
  ])("%s is %s", async (_, code, response) => {
    expect(await (await serve(response)).attempt()).toMatchObject({ failure: { code } });
  });
});
