import { sandbox } from "../../cli/sandbox.ts";
import type { EvidenceClass } from "../../src/engine/domain/evidence.ts";
import { gradeRun } from "../../src/engine/grade-run.ts";
import { newProgramConfig } from "../../src/engine/new-program.ts";
import type { RunResult } from "../../src/engine/result.ts";
import { executeRun } from "../../src/engine/run.ts";
import { systemClock } from "../../src/engine/runtime/clock.ts";
import { TASKS } from "../../src/engine/tasks/index.ts";
import { modelRegistry } from "../../src/models/index.ts";
import { startModelServer } from "../../test/support/model-server.ts";
import { readSharedLines } from "../../test/support/shared-data.ts";
import { readPrompt } from "../simulator/prompt.ts";
import { codeBlock } from "../simulator/write.ts";

const MODELS = ["gpt-4", "gpt-3.5-turbo"];

interface Row {
  model: string;
  row: number;
  problem: string;
  gold: string;
  chains: (string | null)[];
  programs: (string | null)[];
}

interface Tally {
  n: number;
  right: number;
}

export interface Replayed {
  model: string;
  n: number;
  first_chain_right: number;
  cr_right: number;
  /** Of `cr` against its own first chain. */
  wins: number;
  losses: number;
  mean_calls: number;
  checked: Tally;
  evidence: Partial<Record<EvidenceClass, Tally>>;
}

/** Runs a new `math` program on recorded replies, served over HTTP. `rows` takes only the first few of each model. */
export async function benchReplay(rows = Number.POSITIVE_INFINITY): Promise<Replayed[]> {
  const recorded = readSharedLines<Row>("recorded/gsm8k-attempts.jsonl");
  let left: Pick<Row, "chains" | "programs"> = { chains: [], programs: [] };
  // A role's nth call gets its nth recorded reply. A missing one is an empty reply, which counts as a call.
  const server = await startModelServer(({ body }) => {
    const { outputs } = readPrompt(body.messages);
    if (outputs.includes("reasoning")) return left.chains.shift() ?? "";
    const program = outputs.includes("program") ? left.programs.shift() : null;
    return program ? codeBlock(program) : "";
  });
  const models = modelRegistry({ MODEL_BASE_URL: server.url, MODEL_NAME: "replay" });
  const config = newProgramConfig("math");

  async function play(row: Row, strategy: "cot" | "cr"): Promise<RunResult & { isRight: boolean }> {
    left = { chains: [...row.chains], programs: [...row.programs] };
    const { problem, gold: expected } = row;
    const result = await executeRun(
      { task: "math", problem, config, strategy, limits: config.limits, earlierRuns: [], startedAt: systemClock.now() },
      {
        models: (name) => models.get(name),
        journal: { entries: () => [], append: () => {} },
        clock: systemClock,
        sandbox,
        cancelled: new AbortController().signal,
      },
    );
    const { grade } = gradeRun(TASKS.math, config.task, { problem, expected }, result, sandbox);
    return { ...result, isRight: grade === "correct" };
  }

  try {
    const found: Replayed[] = [];
    for (const model of MODELS) {
      const runs: Run[] = [];
      for (const row of recorded.filter((each) => each.model === model).slice(0, rows)) {
        runs.push({ isChainRight: (await play(row, "cot")).isRight, ...(await play(row, "cr")) });
      }
      found.push(summarize(model, runs));
    }
    return found;
  } finally {
    await server.stop();
  }
}

type Run = RunResult & { isRight: boolean; isChainRight: boolean };

function summarize(model: string, runs: readonly Run[]): Replayed {
  const count = (holds: (run: Run) => boolean): number => runs.filter(holds).length;
  const tally = (some: readonly Run[]): Tally => ({ n: some.length, right: some.filter((run) => run.isRight).length });
  const classes = [...Map.groupBy(runs, ({ evidence }) => evidence.class)];
  return {
    model,
    n: runs.length,
    first_chain_right: count((run) => run.isChainRight),
    cr_right: count((run) => run.isRight),
    wins: count((run) => run.isRight && !run.isChainRight),
    losses: count((run) => !run.isRight && run.isChainRight),
    mean_calls: runs.reduce((sum, { usage }) => sum + usage.calls, 0) / runs.length,
    checked: tally(runs.filter(({ verification }) => verification === "checked")),
    evidence: Object.fromEntries(classes.map(([name, some]) => [name, tally(some)])),
  };
}
