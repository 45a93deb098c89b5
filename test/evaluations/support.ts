import { readPrompt } from "../../evals/simulator/prompt.ts";
import type { Evaluation } from "../../src/service/evaluations/schemas.ts";
import { type Deployment, until } from "../runs/deployment.ts";
import type { ModelHandler, ReceivedRequest } from "../support/model-server.ts";

export const DIRECT = { program: "general", strategy: "direct" };
export const COT = { program: "general", strategy: "cot" };

/** Item n expects the answer n. The odd ones are hard. */
export function numbered(count: number): object[] {
  return Array.from({ length: count }, (_, n) => ({
    problem: `Say ${n}.`,
    expected: `${n}`,
    level: n % 2 ? "hard" : "easy",
  }));
}

/** Right with reasoning. Without, it is right on the easy items alone. */
export const needsReasoning: ModelHandler = ({ body }) => {
  const { inputs, outputs } = readPrompt(body.messages);
  const n = Number(/\d+/.exec(inputs.problem ?? "")?.[0]);
  return `Answer: ${outputs.includes("reasoning") || n % 2 === 0 ? n : "=1+1000"}`;
};

export const UNAVAILABLE = { status: 503, headers: { "retry-after": "0" } };

/** Item n expects advice with the number n: as a sentence where n is even, and by a rubric where it is odd. */
export function inProse(count: number): object[] {
  return Array.from({ length: count }, (_, n) => ({
    problem: `Advise on case ${n}.`,
    expected:
      n % 2
        ? `llm-rubric: Says to wait ${n} minutes.`
        : `Leave it unplugged for ${n} minutes, or else ask us for help.`,
  }));
}

/** Answers those items in its own words, and as rightly as `needsReasoning`. From 100 on, it gives only the number. */
export const advises: ModelHandler = ({ body }) => {
  const { inputs, outputs } = readPrompt(body.messages);
  const n = Number(/\d+/.exec(inputs.problem ?? "")?.[0]);
  const minutes = outputs.includes("reasoning") || n % 2 === 0 ? n : 99;
  return `Answer: ${n >= 100 ? n : `Give the router ${minutes} minutes without power, or call our helpful team`}`;
};

export function isGrading({ body }: ReceivedRequest): boolean {
  return readPrompt(body.messages).outputs.includes("grade");
}

export async function start(
  cairn: Deployment,
  items: object[],
  request: object = {},
  task = "general",
): Promise<string> {
  await cairn.api.post(`/v1/datasets?name=set&task=${task}`, items);
  const reply = await cairn.api.post("/v1/evaluations", {
    dataset: "set",
    split: "all",
    arms: [DIRECT, COT],
    ...request,
  });
  if (reply.status !== 202) throw new Error(`The evaluation was refused: ${JSON.stringify(reply.body)}`);
  return `/v1/evaluations/${reply.body.id}`;
}

export async function ended(cairn: Deployment, path: string): Promise<Evaluation> {
  await until(async () => (await cairn.api.get(`${path}/progress`)).body.status !== "running");
  return (await cairn.api.get(path)).body;
}
