import type { ProgramConfig } from "../src/engine/config.ts";
import type { Models } from "../src/engine/domain/model.ts";
import type { TaskName } from "../src/engine/tasks/index.ts";
import type { Item } from "../src/service/datasets/schemas.ts";
import type { Caps, Spent, TrialRequest } from "../src/service/optimizations/schemas.ts";

export type Example = Pick<Item, "id" | "problem" | "expected">;

/** What is optimized. Of `test` it knows only the size. */
export interface Job {
  task: TaskName;
  live: ProgramConfig;
  dataset: string;
  train: Example[];
  val: Example[];
  testCount: number;
  caps: Caps;
  seed: number;
  /** A model's name. Null leaves the teaching to the roles' own models. */
  teacher: string | null;
  /** Leaves the strategy and `cr.mode` as they are. */
  keepStrategy: boolean;
  /** Calls in flight. It changes no result. */
  concurrency: number;
}

export interface GateArm {
  /** On the items that are compared. */
  accuracy: number;
  /** Runs that failed through the version's own fault. They count against accuracy. */
  errors: number;
  /** Runs whose answer the grader's model decided. */
  model_graded: number;
  /** The mean for one run. */
  per_run: Spent;
}

/** The live version and the winner on the `test` items on which both were served and graded. */
export interface Comparison {
  version: number;
  items: number;
  /** Items on which a run was not served or could not be graded. */
  left_out: number;
  wins: number;
  losses: number;
  live: GateArm;
  candidate: GateArm;
  evaluation_id: string | null;
  /** Gates that have used this `test` split, this one included. */
  test_uses: number;
}

/** All that the stages take from the place where they run. */
export interface Workbench {
  /** The same request under the same scope gets the same reply. */
  models(scope: string): Models;
  /** Throws the budget's, key's or provider's error that stopped a call. The engine and ax both swallow those. */
  throwIfStopped(): void;
  record(trial: TrialRequest): Promise<unknown>;
  /** Stores the winner, and compares it with the live version on `test`. */
  gate(winner: ProgramConfig): Promise<Comparison>;
  progress(line: string): void;
}
