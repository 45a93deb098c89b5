import type { CairnClient } from "../../client/index.ts";
import { wordProblems } from "../generators/index.ts";

const SIZES = [100, 1_000];
const ARMS = (["direct", "cot"] as const).map((strategy) => ({ program: "general", strategy }));

export interface EvaluationTiming {
  runs: number;
  /** By the server's clock. */
  seconds: number;
}

/** Times an evaluation against one of a tenth of its size. It deletes what it makes. */
export async function benchEvaluation(client: CairnClient): Promise<{ timings: EvaluationTiming[]; ratio: number }> {
  const { datasets, evaluations } = client;
  const problems = wordProblems({ count: Math.max(...SIZES) / ARMS.length });
  const { name } = await datasets.import({ name: "bench-evaluation" }, problems);
  const timings: EvaluationTiming[] = [];
  for (const runs of SIZES) {
    const request = { dataset: name, split: "all" as const, arms: ARMS, max_items: runs / ARMS.length, concurrency: 8 };
    const { id, arms, created_at, finished_at } = await evaluations.wait((await evaluations.create(request)).id);
    const graded = arms.reduce((total, { correct, wrong }) => total + correct + wrong, 0);
    if (graded !== runs || finished_at === null) throw new Error(`Only ${graded} of ${runs} runs were graded.`);
    timings.push({ runs, seconds: (Date.parse(finished_at) - Date.parse(created_at)) / 1_000 });
    await evaluations.delete(id);
  }
  await datasets.delete(name);
  const [small, large] = timings.map(({ seconds }) => seconds);
  return { timings, ratio: Number(large) / Number(small) };
}
