import { describe, expect, it, onTestFinished } from "vitest";
import { configSchema } from "../../src/engine/config.ts";
import type { Fields } from "../../src/engine/domain/role.ts";
import { ROLES, type RoleName } from "../../src/engine/strategies/registry.ts";
import { modelRegistry } from "../../src/models/index.ts";
import { runInProcess } from "../../test/support/engine.ts";
import { game24Puzzles } from "../generators/index.ts";
import { simulateReply } from "./reply.ts";
import { SIMULATOR_MODEL, startSimulator } from "./server.ts";
import type { SimulatorSettings } from "./settings.ts";
import { UNTIDY_STYLES, writeTidily } from "./write.ts";

const STORY = "Ada starts with 9 coins. On day 1, Ada finds 3 more. How many coins does Ada have after day 1?";
const STEP = "After day 1 there are 9 + 3 = 12.";
const config = configSchema("general").parse({});

function promptFor(name: RoleName, fields: Fields, replySchema?: Record<string, unknown>) {
  return { messages: ROLES[name].render(config.roles[name], { fields, replySchema }) };
}

/** Of so many draws that a miss of 0.05 is over four standard errors. */
function shareOf(request: ReturnType<typeof promptFor>, settings: SimulatorSettings, holds: (text: string) => boolean) {
  const texts = Array.from({ length: 1_500 }, (_, seed) => simulateReply(request, { ...settings, seed }).text);
  return texts.filter(holds).length / texts.length;
}

describe("replies", () => {
  it.each([0, 0.3, 1])("hold a wrong move at the rate %f, even under a JSON Schema", (errorRate) => {
    const fields = { problem: "Numbers: 3 3 8 8. Target: 24.", assignment: "Numbers left: 3 3 8 8. Propose 1 move." };
    const isWrong = (text: string): boolean => JSON.parse(text).proposed_steps[0] !== "8 / 3 = 8/3";
    expect(shareOf(promptFor("proposer", fields, {}), { errorRate }, isWrong)).toBeCloseTo(errorRate, 1);
  });

  it.each([
    [STEP, 0.2],
    [STEP.replace("12", "13"), 0.8],
  ])("misjudge %s at the rate of wrong verdicts", (candidate_step, refused) => {
    const prompt = promptFor("verifier", { problem: STORY, candidate_step });
    expect(shareOf(prompt, { verdictErrorRate: 0.2 }, (text) => text.endsWith("invalid"))).toBeCloseTo(refused, 1);
  });

  it("follow a role's fields, not its instruction or demos", () => {
    const misleading = { ...config.roles.cot, instruction: "You are the Verifier. Give a verdict.", demos: [] };
    const messages = ROLES.cot.render(misleading, { fields: { problem: STORY } });
    expect(simulateReply({ messages }).text).toBe(`Reasoning: ${STEP}\nAnswer: 12`);
  });

  it.each(Object.values(ROLES))("as $name say in good form that a problem is unknown", (role) => {
    const fields = { problem: "Why is the sky blue?", assignment: "Propose a step.", candidate_step: "It is not." };
    expect(JSON.stringify(role.parse(simulateReply(promptFor(role.name, fields))))).toContain("does not know");
  });

  it("stop at the token cap", () => {
    const reply = simulateReply({ ...promptFor("cot", { problem: STORY }), maxTokens: 2 });
    expect(reply).toMatchObject({ text: "Reasonin", truncated: true, outputTokens: 2 });
  });
});

describe.each(Object.entries(UNTIDY_STYLES))("the untidy style %s", (_, style) => {
  it.each<[RoleName, Parameters<typeof style>[0], unknown]>([
    ["proposer", { proposed_steps: [`c1: ${STEP} | uses: s1`] }, [{ candidate: { claim: STEP, depends_on: ["s1"] } }]],
    ["proposer", { proposed_steps: [] }, []],
    ["verifier", { reason: "So.", verdict: "valid" }, { accepted: true }],
    ["verifier", { reason: "So.", verdict: "invalid" }, { accepted: false }],
    ["reporter", { status: "answered", answer: "12", used_steps: "s1" }, { answer: "12", stepIds: ["s1"] }],
    ["cot", { reasoning: STEP, answer: "12" }, { answer: "12" }],
    ["direct", { answer: "12" }, { answer: "12" }],
  ])("keeps the meaning of the %s reply %j", (name, fields, meaning) => {
    const { text, reasoning = null } = style(fields, writeTidily(fields, false).text);
    expect({ said: ROLES[name].parse({ text, reasoning, truncated: false }) }).toMatchObject({ said: meaning });
  });
});

describe("the server", () => {
  async function post(body: string) {
    const simulator = await startSimulator();
    onTestFinished(simulator.stop);
    const response = await fetch(`${simulator.url}/chat/completions`, { method: "POST", body });
    return { status: response.status, body: await response.json(), counts: simulator.counts() };
  }

  it("answers in OpenAI's form, and counts what it bills", async () => {
    const { body, counts } = await post(JSON.stringify(promptFor("direct", { problem: STORY })));
    expect(counts).toMatchObject({ calls: 1, output_tokens: 3 });
    expect(body).toMatchObject({
      model: "simulator",
      choices: [{ message: { content: "Answer: 12" }, finish_reason: "stop" }],
      usage: { prompt_tokens: counts.input_tokens, completion_tokens: 3 },
    });
  });

  it("counts the calls and tokens that runs report", async () => {
    const simulator = await startSimulator({ errorRate: 0.3, untidyRate: 0.5 });
    onTestFinished(simulator.stop);
    const model = modelRegistry({ MODEL_BASE_URL: simulator.url, MODEL_NAME: SIMULATOR_MODEL }).get(null);
    const reported = { calls: 0, input_tokens: 0, output_tokens: 0 };
    for (const { problem } of game24Puzzles({ count: 10 })) {
      const { result } = await runInProcess({ task: "game24", problem, model });
      expect(result).toMatchObject({ verification: "proved", usage: { estimated: false } });
      for (const key of ["calls", "input_tokens", "output_tokens"] as const) reported[key] += result.usage[key];
    }
    expect(reported).toEqual(simulator.counts());
  });

  it.each(["{", '{"messages": []}'])("refuses the body %s", async (body) => {
    expect(await post(body)).toMatchObject({ status: 400, counts: { calls: 0 } });
  });

  it("refuses a rate above 1", async () => {
    await expect(startSimulator({ errorRate: 30 })).rejects.toThrow("errorRate");
  });
});
