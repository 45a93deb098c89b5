import { sandbox } from "../../cli/sandbox.ts";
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

export interface Row {
  model: string;
  row: number;
  problem: string;
  gold: string;
  chains: (string | null)[];
  programs: (string | null)[];
}

export type Played = RunResult & { isRight: boolean };

/** With `draft`, the row's first chain is the draft, and the later ones are Cairn's. */
export type Play = (row: Row, how: "cot" | "cr" | "draft") => Promise<Played>;

/** Measures each model's recorded GSM8K attempts, served over HTTP to a new `math` program. */
export async function withRecorded<Found>(
  measure: (model: string, rows: Row[], play: Play) => Promise<Found>,
): Promise<Found[]> {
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

  const play: Play = async (row, how) => {
    left = { chains: [...row.chains], programs: [...row.programs] };
    const { problem, gold: expected } = row;
    const asked = how === "draft" ? { strategy: "cr" as const, draft: left.chains.shift() } : { strategy: how };
    const result = await executeRun(
      { task: "math", problem, config, ...asked, limits: config.limits, earlierRuns: [], startedAt: systemClock.now() },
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
  };

  try {
    const found: Found[] = [];
    for (const model of MODELS) {
      found.push(
        await measure(
          model,
          recorded.filter((row) => row.model === model),
          play,
        ),
      );
    }
    return found;
  } finally {
    await server.stop();
  }
}
