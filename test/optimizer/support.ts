import { type Scenario, setUp } from "../../evals/bench/optimizer-scenarios.ts";
import { InProcess } from "../../optimizer/in-process.ts";
import { optimize, type Result } from "../../optimizer/optimize.ts";
import type { Example, Job } from "../../optimizer/workbench.ts";
import type { Model } from "../../src/engine/domain/model.ts";
import type { TestModel } from "../support/engine.ts";

export const SMALL = { train: 120, val: 40, test: 60 };

interface Changes {
  job?: Partial<Job>;
  /** Gives the model of that name, in place of the simulated one. */
  models?(simulated: TestModel, name: string | null): Model;
}

export interface Optimized extends Result {
  job: Job;
  model: TestModel;
  test: Example[];
  workbench: InProcess;
}

export async function optimized(scenario: Scenario, changes: Changes = {}): Promise<Optimized> {
  const { model, test, ...given } = setUp(scenario, 1);
  const job = { ...given.job, ...changes.job };
  const workbench = new InProcess(job, (name) => changes.models?.(model, name) ?? model, test);
  return { ...(await optimize(job, workbench)), job, model, test, workbench };
}
