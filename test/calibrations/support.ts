import { readPrompt } from "../../evals/simulator/prompt.ts";
import { ended } from "../evaluations/support.ts";
import type { Deployment } from "../runs/deployment.ts";
import type { ModelHandler } from "../support/model-server.ts";
import { js } from "../support/solutions.ts";

export const problemOf = (n: number, kind = "plain"): string =>
  `A ${kind} box has ${n} pears, and gets 100 more. How many?`;

/** Both solutions are right on a plain box. On an odd one no program runs, and the chains are wrong for an odd n. */
export const boxModel: ModelHandler = ({ body }) => {
  const { inputs, outputs } = readPrompt(body.messages);
  const [, kind, n] = /A (\w+) box has (\d+)/.exec(inputs.problem ?? "") ?? [];
  if (outputs.includes("program")) return kind === "plain" ? js(`const answer = ${n} + 100;`) : "No.";
  return `Answer: ${Number(n) + (kind === "plain" || Number(n) % 2 === 0 ? 100 : 7)}`;
};

export function boxes(plain: number, odd = 0): { problem: string; expected: string }[] {
  return Array.from({ length: plain + odd }, (_, index) => ({
    problem: problemOf(index + 1, index < plain ? "plain" : "odd"),
    expected: String(index + 101),
  }));
}

/** Makes a version with `cr` the live one, as version 2, and evaluates it. Gives the evaluation's id. */
export async function evaluated(cairn: Deployment, items: object[], request = {}, config = {}): Promise<string> {
  cairn.model = boxModel;
  await cairn.api.post("/v1/datasets?name=boxes&task=general", items);
  await cairn.api.post("/v1/programs/general/versions", { config: { strategy: "cr", ...config } });
  await cairn.api.put("/v1/programs/general/live", { version: 2 });
  const arms = [{ program: "general" }];
  const { body } = await cairn.api.post("/v1/evaluations", {
    dataset: "boxes",
    split: "all",
    arms,
    concurrency: 8,
    ...request,
  });
  return (await ended(cairn, `/v1/evaluations/${body.id}`)).id;
}

export const CALIBRATION = "/v1/programs/general/versions/2/calibration";
