import { sandbox } from "../../cli/sandbox.ts";
import { configSchema } from "../../src/engine/config.ts";
import type { Task } from "../../src/engine/domain/task.ts";
import { type Band, bandOf } from "../../src/engine/strategies/auto/decide.ts";
import { estimateDifficulty } from "../../src/engine/strategies/auto/difficulty.ts";
import { TASKS, type TaskName } from "../../src/engine/tasks/index.ts";
import { spearman } from "../../src/stats/spearman.ts";
import { readSharedLines, readSharedText } from "../../test/support/shared-data.ts";

export interface Correlation {
  items: number;
  spearman: number;
  bands: Record<Band, number>;
}

/** The default estimate against what people found hard. Nothing was fitted to these data, so all of them count. */
export function benchDifficulty(): { math500: Correlation; game24: Correlation } {
  const problems = readSharedLines<{ problem: string; level: number }>("native/math500-test.jsonl");
  const [, ...puzzles] = readSharedText("native/24.csv").trim().split("\n");
  return {
    math500: correlate(
      "math",
      problems.map(({ problem, level }) => [problem, level]),
    ),
    game24: correlate(
      "game24",
      puzzles.map((line) => {
        const [, numbers = "", , solvedRate = ""] = line.split(",");
        return [numbers, 100 - Number.parseFloat(solvedRate)];
      }),
    ),
  };
}

function correlate(name: TaskName, items: [problem: string, hardness: number][]): Correlation {
  const task: Task = TASKS[name];
  const { router, task: settings } = configSchema(name).parse({});
  const bands = { easy: 0, medium: 0, hard: 0 };
  const pairs = items.map(([text, hardness]): [number, number] => {
    const estimate = estimateDifficulty(task, { problem: task.problem.parse(text), settings, sandbox }, router.weights);
    bands[bandOf(estimate, router)]++;
    return [estimate, hardness];
  });
  return { items: items.length, spearman: spearman(pairs), bands };
}
