import { AuthenticationError, RateLimitError } from "openai";
import { expect, test } from "vitest";
import { Deployment } from "../runs/deployment.ts";
import { CR, clientOf, errorOf, runIn, user } from "./client.ts";

const cairn = Deployment.shared();
const CHAT = { model: "game24", messages: [user("8 3 8 3")], ...CR };
const RESPONSE = { model: "game24", input: "8 3 8 3", ...CR };
const IMAGE = [{ role: "user", content: [{ type: "image_url", image_url: { url: "data:," } }] }];
const BAD_SCHEMA = { type: "json_schema", json_schema: { name: "x", schema: { type: 5 } } };

test.each([
  ["tools", { tools: "all" }],
  ["tool_choice", { tool_choice: { type: "function", function: { name: "f" } } }],
  ["tool_choice", { tool_choice: { type: "allowed_tools", allowed_tools: { mode: "required", tools: [] } } }],
  ["function_call", { functions: [{ name: "f" }], function_call: { name: "f" } }],
  ["tool_choice", { tool_choice: "required" }],
  ["n", { n: 2 }],
  ["logprobs", { logprobs: true }],
  ["modalities", { modalities: ["text", "audio"] }],
  ["temprature", { temprature: 1 }],
  ["messages.0.content.0", { messages: IMAGE }],
  ["messages.0.role", { messages: [{ role: "tool", content: "1" }, user("8 3 8 3")] }],
  ["messages", { messages: [] }],
  ["messages", { messages: [user("8 3 8 3"), { role: "assistant", content: "It is" }] }],
  ["messages", { messages: [user(" ")] }],
  ["messages", { messages: [{ role: "system", content: "x".repeat(100_001) }, user("8 3 8 3")] }],
  ["response_format", { response_format: { type: "json_object" } }],
  ["response_format", { model: "general", response_format: BAD_SCHEMA }],
  ["cairn.strategy", { cairn: { strategy: "guess" } }],
  ["cairn.limits.max_cost_usd", { cairn: { limits: { max_cost_usd: 1 } } }],
])("chat refuses %s (%#)", async (param, fields) => {
  const error = await errorOf(clientOf(cairn).post("/chat/completions", { body: { ...CHAT, ...fields } }));
  expect(error).toMatchObject({ status: 400, type: "invalid_request_error", param });
  expect([error.message.includes(param), cairn.requests.length]).toEqual([true, 0]);
});

test.each([
  ["previous_response_id", { previous_response_id: "resp_1" }],
  ["instructions", { instructions: "x".repeat(100_001) }],
  ["background", { background: true }],
  ["input.0.content.0", { input: IMAGE }],
  ["input.0.type", { input: [{ type: "function_call_output", call_id: "1", output: "" }] }],
  ["text.format", { text: { format: { type: "json_schema", name: "x" } } }],
  ["input", { input: "no numbers" }],
])("responses refuses %s", async (param, fields) => {
  const error = await errorOf(clientOf(cairn).post("/responses", { body: { ...RESPONSE, ...fields } }));
  expect(error).toMatchObject({ status: 400, type: "invalid_request_error", param });
});

test("a wrong key is an authentication error", async () => {
  const error = await errorOf(clientOf(cairn, "wrong").models.list());
  expect(error).toBeInstanceOf(AuthenticationError);
  expect(error).toMatchObject({ type: "authentication_error", requestID: expect.stringMatching(/^req_/) });
});

test.each([
  ["run_failed", 500, {}],
  ["no_answer", 400, { cairn: { strategy: "cr", limits: { max_tokens: 1 } } }],
])("%s is an error on both routes, streamed or not, and the client does not pay again", async (code, status, more) => {
  cairn.model = () => ({ status: 401, body: { error: { message: "No." } } });
  const { chat, responses } = clientOf(cairn);
  const errors = [
    await errorOf(chat.completions.create({ ...CHAT, ...more })),
    await errorOf(responses.create({ ...RESPONSE, ...more })),
    await errorOf(chat.completions.stream({ ...CHAT, ...more }).finalChatCompletion()),
    await errorOf(responses.stream({ ...RESPONSE, ...more }).finalResponse()),
  ];
  expect(errors).toMatchObject([{ code, status }, { code, status }, { code }, { code }]);
  for (const { error } of errors) expect(runIn(error).answer).toBeNull();
  expect(await cairn.rows("runs")).toHaveLength(4);
});

test("a spent quota is not retried", async () => {
  await cairn.server.admin.patch(`/v1/tenants/${cairn.tenant.id}`, { quotas: { daily_tokens: 1 } });
  const error = await errorOf(clientOf(cairn).responses.create(RESPONSE));
  expect(error).toBeInstanceOf(RateLimitError);
  expect([error.type, error.headers?.get("x-should-retry")]).toEqual(["insufficient_quota", "false"]);
});

test("an Idempotency-Key gives the same run", async () => {
  const ask = () => clientOf(cairn).chat.completions.create(CHAT, { headers: { "Idempotency-Key": "once" } });
  expect((await ask()).id).toBe((await ask()).id);
});
