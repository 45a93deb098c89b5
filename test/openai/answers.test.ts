import { zodResponseFormat, zodTextFormat } from "openai/helpers/zod";
import type { ResponseInputItem } from "openai/resources/responses/responses";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { sandbox } from "../../cli/sandbox.ts";
import { verifyReceipt } from "../../src/engine/receipts/verify.ts";
import { Deployment } from "../runs/deployment.ts";
import { simulated } from "../runs/models.ts";
import { replyWith } from "../support/answering.ts";
import { CR, clientOf, errorOf, runIn, user } from "./client.ts";

const cairn = Deployment.shared();
const PUZZLE = { model: "game24", messages: [user("8 3 8 3")], ...CR };
const ASKED = { model: "game24", input: "8 3 8 3", ...CR };
const SOLUTION = "8 / (3 - 8 / 3)";
const prompts = (): string[] => cairn.requests.map(({ body }) => body.messages.at(-1)?.content ?? "");
const answerWith = (answer: string): void => {
  cairn.model = ({ body }) => replyWith(() => answer, body.messages);
};

/** Holds the model after its first reply, until the function is called. */
function holdModel(): () => void {
  const { promise, resolve } = Promise.withResolvers<void>();
  cairn.model = async (request) => {
    if (request.index > 0) await promise;
    return simulated()(request);
  };
  return resolve;
}

describe("chat completions", () => {
  test("gives the answer, its steps, the run and the usage of every call", async () => {
    const harmless = { temperature: 0, seed: 1, max_tokens: 5, n: 1, tools: [], logprobs: false, user: "u-1" };
    const completion = await clientOf(cairn).chat.completions.create({ ...PUZZLE, ...harmless });
    const run = runIn(completion);
    expect(completion).toMatchObject({ model: "game24@1", object: "chat.completion" });
    expect(completion.choices).toMatchObject([
      { finish_reason: "stop", message: { content: SOLUTION, reasoning_content: expect.stringContaining("s1: ") } },
    ]);
    expect(run).toMatchObject({ verification: "proved", strategy: "cr", user: "u-1", context: null });
    expect(run.usage.calls).toBeGreaterThan(1);
    expect(completion.usage?.total_tokens).toBe(run.usage.input_tokens + run.usage.output_tokens);
  });

  test.each([
    { functions: [{ name: "f" }], function_call: "auto" },
    { tools: [{ type: "function", function: { name: "f" } }], tool_choice: "none" },
    { tools: [{ type: "custom" }], tool_choice: { type: "allowed_tools", allowed_tools: { mode: "auto", tools: [] } } },
  ])("ignores the tools of %j, with a warning", async (fields) => {
    const completion = await clientOf(cairn).post("/chat/completions", { body: { ...PUZZLE, ...fields } });
    expect(runIn(completion)).toMatchObject({ verification: "proved", warnings: [expect.stringContaining("tools")] });
  });

  test("streams a step while the run is going, then the answer, then usage", async () => {
    const release = holdModel();
    const stream = clientOf(cairn).chat.completions.stream({ ...PUZZLE, stream_options: { include_usage: true } });
    const chunks = [];
    for await (const chunk of stream) {
      chunks.push(chunk);
      if (JSON.stringify(chunk.choices).includes("s1: ")) release();
    }
    const final = await stream.finalChatCompletion();
    expect(final.choices[0]?.message.content).toBe(SOLUTION);
    expect(chunks.at(-1)).toMatchObject({ choices: [], usage: { prompt_tokens: runIn(final).usage.input_tokens } });
  });

  test("a plain stream has keep-alives and no usage chunk, and ends in [DONE]", async () => {
    const reply = await cairn.open("/v1/chat/completions", { body: { ...PUZZLE, stream: true } });
    const text = await reply.text();
    expect(text).toContain(`"chatcmpl-${reply.headers.get("Cairn-Run-Id")}"`);
    expect(text).toContain("\n: keep-alive\n");
    expect(text).not.toContain('"choices":[]');
    expect(text.endsWith("data: [DONE]\n\n")).toBe(true);
  });
});

describe("responses", () => {
  test("gives the answer, and takes its own output back as an earlier turn", async () => {
    const { responses } = clientOf(cairn);
    const first = await responses.create({ ...ASKED, temperature: 1, store: false, reasoning: { effort: "low" } });
    expect(first).toMatchObject({ output_text: SOLUTION, status: "completed", output: [{ type: "reasoning" }, {}] });
    const input = [user("8 3 8 3"), ...(first.output as ResponseInputItem[]), user("4 9 10 13")];
    expect(runIn(await responses.create({ ...ASKED, input }))).toMatchObject({
      problem: "4 9 10 13",
      context: `User, earlier: 8 3 8 3\n\nAssistant, earlier: ${SOLUTION}`,
    });
  });

  test("streams a step while the run is going, and the deltas add up to the response", async () => {
    const release = holdModel();
    const stream = clientOf(cairn).responses.stream(ASKED);
    let [reasoning, text, count] = ["", "", 0];
    for await (const event of stream) {
      expect(event.sequence_number).toBe(count++);
      if (event.type === "response.reasoning_summary_text.delta") reasoning += event.delta;
      if (event.type === "response.output_text.delta") text += event.delta;
      if (reasoning.includes("s1: ")) release();
    }
    const final = await stream.finalResponse();
    expect(text).toBe(SOLUTION);
    expect(final.output).toMatchObject([{ summary: [{ text: reasoning }] }, { content: [{ text }] }]);
    expect(final.usage?.input_tokens).toBe(runIn(final).usage.input_tokens);
  });

  test("streams an answer that has no reasoning", async () => {
    const direct = { cairn: { strategy: "direct" } };
    const final = await clientOf(cairn)
      .responses.stream({ ...ASKED, ...direct })
      .finalResponse();
    expect(final.output).toMatchObject([{ type: "message", content: [{ text: runIn(final).answer }] }]);
  });
});

describe("context", () => {
  test.each([
    ["game24", "8 3 8 3", {}],
    ["math", "17 * 23", {}],
    ["logic", "Premises: P(a); ∀x (P(x) → Q(x))\nConclusion: Q(a)", {}],
    ["code", "Write one().", { problem: { tests: "assert.equal(one(), 1)" }, strategy: "direct" }],
  ])("%s is proved under a stock phrase, and not under a condition", async (model, input, options) => {
    if (model === "math") answerWith("391");
    if (model === "code") answerWith("function one() { return 1; }");
    const ask = async (instructions: string) =>
      runIn(await clientOf(cairn).responses.create({ model, input, instructions, ...{ cairn: options } }));
    const harmless = await ask("You are a helpful assistant.");
    expect(harmless).toMatchObject({ verification: "proved", warnings: [] });

    const run = await ask("Never divide.");
    expect(run.interpreted_as).toEqual(harmless.interpreted_as);
    expect(run.verification).not.toBe("proved");
    expect(run.warnings).toContainEqual(expect.stringContaining("context may add a condition"));
    const { body: receipt } = await cairn.api.get(`/v1/runs/${run.id}/receipt`);
    expect(verifyReceipt(receipt, sandbox).ok).toBe(true);
    expect(verifyReceipt({ ...receipt, verification: "proved" }, sandbox).ok).toBe(false);
  });

  test("every role sees the earlier turns and each text part, and all but the Verifier the system messages", async () => {
    await cairn.useStepsMode();
    answerWith("Kim");
    const parts = ["Who is", "the youngest?"].map((text) => ({ type: "text" as const, text }));
    await clientOf(cairn).chat.completions.create({
      model: "general",
      messages: [
        { role: "system", content: "Kim is 3." },
        user("Lee is 5."),
        { role: "assistant", content: "Noted." },
        { role: "user", content: parts },
        { role: "developer", content: "Give a name." },
      ],
      ...CR,
    });
    expect(prompts()).toHaveLength(3);
    for (const prompt of prompts()) expect(prompt).toMatch(/Lee is 5.+Noted.+Who is\nthe youngest/s);
    const sent = cairn.requests.map(({ body }) => body.messages);
    const isInstructed = sent.map(([system]) => system?.content.includes("Kim is 3.\n\nGive a name."));
    expect(isInstructed).toEqual([true, false, true]);
    expect(JSON.stringify(sent[1])).not.toMatch(/Kim is 3|Give a name/);
  });

  test.each(["context", "instructions"])("a session's steps do not hold under other %s", async (field) => {
    await cairn.useStepsMode();
    answerWith("Kim");
    const asked = { problem: "Who is the youngest?", strategy: "cr" };
    const { session_id } = await cairn.solve({ ...asked, [field]: "Kim is 3." });
    const { steps } = await cairn.solve({ ...asked, [field]: "Kim is 90.", session_id });
    expect(steps.filter(({ origin }) => origin?.holds)).toEqual([]);
    const same = await cairn.solve({ ...asked, [field]: "Kim is 3.", session_id });
    expect(same.steps.some(({ origin }) => origin?.holds)).toBe(true);
    expect(prompts().some((prompt) => prompt.includes("Kim is 3."))).toBe(field === "context");
  });

  test.each(["context", "instructions"])("feedback makes no item of a problem without its %s", async (field) => {
    await cairn.api.post("/v1/datasets?name=own&task=game24", [{ problem: "4 9 10 13" }]);
    const { id } = await cairn.solve({ program: "game24", problem: "8 3 8 3", [field]: "Never add." });
    const { body } = await cairn.api.post(`/v1/runs/${id}/feedback`, { score: 1, dataset: "own" });
    expect(body.error).toMatchObject({ param: "dataset", message: expect.stringContaining(field) });
  });
});

test("both routes parse a structured answer, and json_object gives an object", async () => {
  answerWith('{"plums": 36}');
  const { chat, responses } = clientOf(cairn);
  const [shape, model, input] = [z.object({ plums: z.number() }), "general", "How many plums?"];
  const asked = { model, messages: [user(input)] };
  const completion = await chat.completions.parse({ ...asked, response_format: zodResponseFormat(shape, "count") });
  expect(completion.choices[0]?.message.parsed).toEqual({ plums: 36 });
  const text = { format: zodTextFormat(shape, "count") };
  expect((await responses.parse({ model, input, text })).output_parsed).toEqual({ plums: 36 });
  expect((await responses.stream({ model, input, text }).finalResponse()).output_parsed).toEqual({ plums: 36 });

  const asObject = { ...asked, response_format: { type: "json_object" as const } };
  expect(runIn(await chat.completions.create(asObject)).output).toEqual({ plums: 36 });
  answerWith("36");
  expect((await errorOf(chat.completions.create(asObject))).message).toContain("output_invalid");
});

test("models are the programs, and one may name its version", async () => {
  const client = clientOf(cairn);
  await cairn.api.post("/v1/programs", { name: "own", task: "game24" });
  await cairn.api.post("/v1/programs/own/versions", { config: {} });
  expect((await client.models.list()).data.map(({ id }) => id)).toEqual(expect.arrayContaining(["general", "own"]));
  expect(await client.models.retrieve("own@2")).toMatchObject({ id: "own@2", object: "model" });
  expect((await client.responses.create({ ...ASKED, model: "own@2" })).model).toBe("own@2");
  for (const model of ["gpt-4o", "own@3", "own@0", "own@", "@1"]) {
    expect(await errorOf(client.responses.create({ ...ASKED, model }))).toMatchObject({ status: 404, param: "model" });
  }
});
