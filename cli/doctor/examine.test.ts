import { expect, onTestFinished, test } from "vitest";
import { simulateReply } from "../../evals/simulator/reply.ts";
import { startSimulator } from "../../evals/simulator/server.ts";
import { cairn } from "../../test/cli/command.ts";
import { type ModelHandler, openAiReply, startModelServer } from "../../test/support/model-server.ts";
import { temporaryFolder } from "../process/test-support.ts";
import type { Settings } from "../settings.ts";
import { examine } from "./examine.ts";

const KEY = "sk-test-0123456789";
const sound: ModelHandler = ({ body }) => simulateReply(body).text;

function alwaysJudging(verdict: string): ModelHandler {
  return ({ body }) => simulateReply(body).text.replace(/Verdict: \w+/, `Verdict: ${verdict}`);
}

async function urlOf(handler: ModelHandler): Promise<string> {
  const server = await startModelServer(handler);
  onTestFinished(server.stop);
  return server.url;
}

/** Each finding that is not `ok`, as a line. */
async function troubles(settings: Settings): Promise<string[]> {
  const lines: string[] = [];
  for await (const { status, check, message } of examine(settings)) {
    if (status !== "ok") lines.push(`${status} ${check}: ${message}`);
  }
  expect(lines.join()).not.toContain(KEY);
  return lines;
}

async function troublesOf(handler: ModelHandler, settings: Settings = {}): Promise<string[]> {
  return troubles({ MODEL_BASE_URL: await urlOf(handler), MODEL_NAME: "m", MODEL_API_KEY: KEY, ...settings });
}

test("the command passes the simulator, and fails one that misjudges", async () => {
  for (const verdictErrorRate of [0, 1]) {
    const simulator = await startSimulator({ verdictErrorRate, untidyRate: 0.5 });
    onTestFinished(simulator.stop);
    const place = { folder: temporaryFolder(), env: { MODEL_BASE_URL: simulator.url, MODEL_NAME: "simulator" } };
    const { status, stdout } = await cairn(place, "doctor", "--json");
    const { ok, findings } = JSON.parse(stdout);
    expect([status, ok]).toEqual(verdictErrorRate ? [1, false] : [0, true]);
    expect(findings.at(-2).message).toContain(`accepted ${verdictErrorRate ? 0 : 4} of 4`);
  }
});

test("with no model configured, the command looks for the local one", async () => {
  const { status, stdout } = await cairn({ folder: temporaryFolder() }, "doctor");
  expect([status, stdout]).toEqual([1, expect.stringMatching(/failed +configuration .*LOCAL_MODEL/s)]);
});

test.each<[string, ModelHandler, RegExp]>([
  ["a wrong key", () => ({ status: 401, body: { error: { message: KEY } } }), /^failed reachable.*MODEL_API_KEY/],
  ["a wrong model", () => ({ status: 404 }), /^failed reachable.*MODEL_NAME/],
  ["another refusal", () => ({ status: 400, body: "no" }), /^failed reachable.*MODEL_BASE_URL/],
  ["accepting every step", alwaysJudging("valid"), /^failed verdicts.*rejected 0 of 4.*MODEL_WEAK_VERIFIER/],
  ["rejecting every step", alwaysJudging("invalid"), /^failed verdicts.*accepted 0 of 4.*MODEL_WEAK_VERIFIER/],
])("%s is one failure that names the setting", async (_, handler, expected) => {
  expect(await troublesOf(handler)).toEqual([expect.stringMatching(expected)]);
});

test("a model that stops answering is called busy, and its address is not blamed", async () => {
  let calls = 0;
  const found = await troublesOf((request) => (calls++ === 0 ? sound(request) : { status: 503 }));
  expect(found).toEqual([expect.stringMatching(/^failed chain.*slow or busy/)]);
  expect(found[0]).not.toContain("Check MODEL_BASE_URL");
});

test("a weak Verifier that is marked so is only a warning", async () => {
  const found = await troublesOf(alwaysJudging("valid"), { MODEL_WEAK_VERIFIER: "true" });
  expect(found).toEqual([expect.stringMatching(/^warning verdicts/)]);
});

test("refused parameters are listed, and fail nothing", async () => {
  const found = await troublesOf((request) => {
    const param = ["temperature", "response_format"].find((name) => name in request.body);
    if (!param) return sound(request);
    return { status: 400, body: { error: { message: `Unsupported parameter: '${param}'.`, param } } };
  });
  expect(found).toEqual([expect.stringMatching(/^warning parameters: It refuses temperature, response_format\./)]);
});

test("replies that cannot be read name the setting that may help", async () => {
  const chatter = await troublesOf(() => "Hello!\nWhat a fine day.\nHow can I help?");
  expect(chatter).toContainEqual(expect.stringMatching(/^failed format:verifier.*Hello!.*MODEL_NAME/));
  const thinking = await troublesOf(() => openAiReply("", { finish_reason: "length" }));
  expect(thinking).toContainEqual(expect.stringMatching(/^failed format:proposer.*MODEL_THINKING_TOKENS/));
  expect(await troublesOf(sound, { MODEL_CONTEXT: "256" })).toEqual([expect.stringMatching(/^failed.*MODEL_CONTEXT/)]);
});

test("a wrong chain and a program that fails are warnings", async () => {
  const found = await troublesOf((request) => {
    if (!request.body.messages.at(-1)?.content.includes("have after day 3?")) return sound(request);
    return JSON.stringify(request.body.messages).includes("JavaScript")
      ? "```js\nconst answer = x;\n```"
      : "Answer: 1880";
  });
  expect(found).toEqual([
    expect.stringMatching(/^warning chain: .*"1880", where 188 is right.*MODEL_NAME/),
    expect.stringMatching(/^warning program: Its program failed.*not defined/),
  ]);
});

test("a thinking model passes with no setting, and is told what would save a call", async () => {
  const thinker: ModelHandler = ({ body }) =>
    Number(body.max_tokens) < 1500
      ? openAiReply("<think>Let me see", { finish_reason: "length" })
      : `<think>Verdict: valid</think>${simulateReply(body).text}`;
  const findings = await Array.fromAsync(examine({ MODEL_BASE_URL: await urlOf(thinker), MODEL_NAME: "m" }));
  expect(findings.filter(({ status }) => status !== "ok")).toEqual([]);
  expect(findings.find(({ check }) => check === "thinking")?.message).toContain("MODEL_THINKING_TOKENS to 4096");
  expect(await troublesOf(thinker, { MODEL_EFFORT: "none" })).toEqual([
    expect.stringMatching(/^warning thinking.*MODEL_EXTRA_BODY/),
  ]);
  expect(await troublesOf(thinker, { MODEL_CONTEXT: "2900" })).toContainEqual(
    expect.stringMatching(/^failed chain.*MODEL_EFFORT.*MODEL_CONTEXT/),
  );
});

test("each model of a list is checked, also after one that fails", async () => {
  const handlers: ModelHandler[] = [() => ({ end: "break" }), sound, alwaysJudging("valid")];
  const models = await Promise.all(handlers.map(async (each, n) => ({ model: `m${n}`, base_url: await urlOf(each) })));
  expect(await troubles({ MODELS: JSON.stringify(models), MODEL_NAME: "m", MODEL_URL: "x" })).toEqual([
    "warning configuration: MODEL_NAME is ignored: MODELS is set.",
    "warning configuration: MODEL_URL is ignored: Cairn has no such setting.",
    expect.stringMatching(/^failed reachable.*MODELS\[0\]\.base_url/),
    expect.stringMatching(/^failed verdicts.*MODELS\[2\]\.weak_verifier/),
  ]);
});

test("a faulty configuration names its setting", async () => {
  expect(await troubles({ MODEL_NAME: "m" })).toEqual([expect.stringMatching(/^failed configuration: MODEL_BASE_URL/)]);
});
