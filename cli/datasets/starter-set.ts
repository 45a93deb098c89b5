import type { NewItem } from "../../client/index.ts";
import {
  codeProblems,
  type GeneratorOptions,
  game24Puzzles,
  logicProblems,
  mathProblems,
  wordProblems,
} from "../../evals/generators/index.ts";
import type { TaskName } from "../../src/engine/tasks/index.ts";
import { UserError } from "../user-error.ts";

export const GENERATORS = {
  general: wordProblems,
  math: mathProblems,
  logic: logicProblems,
  game24: game24Puzzles,
  code: codeProblems,
} satisfies Partial<Record<TaskName, (options: GeneratorOptions) => NewItem[]>>;
export type StarterTask = keyof typeof GENERATORS;

export function starterSet(task: StarterTask, options: GeneratorOptions): NewItem[] {
  try {
    return GENERATORS[task](options).map(({ problem, expected, level }) => ({
      problem,
      expected,
      metadata: { level },
    }));
  } catch (error) {
    throw error instanceof RangeError ? new UserError(error.message) : error;
  }
}
