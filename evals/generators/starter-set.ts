import type { NewItem } from "../../client/index.ts";
import type { TaskName } from "../../src/engine/tasks/index.ts";
import {
  codeProblems,
  type GeneratorOptions,
  game24Puzzles,
  logicProblems,
  mathProblems,
  wordProblems,
} from "./index.ts";

export const GENERATORS = {
  general: wordProblems,
  math: mathProblems,
  logic: logicProblems,
  game24: game24Puzzles,
  code: codeProblems,
} satisfies Partial<Record<TaskName, (options: GeneratorOptions) => NewItem[]>>;
export type StarterTask = keyof typeof GENERATORS;

export const STARTER_COUNT = 60;

/** Throws a `RangeError` if the task has too few different problems. */
export function starterSet(task: StarterTask, options: GeneratorOptions): NewItem[] {
  return GENERATORS[task](options).map(({ problem, expected, level }) => ({ problem, expected, metadata: { level } }));
}
