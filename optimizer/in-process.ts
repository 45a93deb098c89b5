import type { ProgramConfig } from "../src/engine/config.ts";
import type { Model, Models } from "../src/engine/domain/model.ts";
import type { TrialRequest } from "../src/service/optimizations/schemas.ts";
import { pairedTest } from "../src/stats/paired.ts";
import { scoreOf } from "./search/merit.ts";
import { Runner, type ScoredRun } from "./search/runner.ts";
import type { Example, GateArm, Job, Workbench } from "./workbench.ts";

type ScopedModels = (name: string | null, scope: string) => Model;

/** A workbench with no server, for benchmarks and tests. Its gate leaves out the runs that end past `max_calls`. */
export class InProcess implements Workbench {
  readonly trials: TrialRequest[] = [];
  readonly lines: string[] = [];
  calls = 0;
  readonly #job: Job;
  readonly #models: ScopedModels;
  readonly #test: readonly Example[];
  readonly #log: Workbench["progress"] | undefined;

  constructor(job: Job, models: ScopedModels, test: readonly Example[], log?: Workbench["progress"]) {
    this.#job = job;
    this.#models = models;
    this.#test = test;
    this.#log = log;
  }

  models(scope: string): Models {
    return (name) => {
      const model = this.#models(name, scope);
      return {
        ...model,
        attempt: (request, options) => {
          this.calls++;
          return model.attempt(request, options);
        },
      };
    };
  }

  /** Nothing stops a model in process. */
  throwIfStopped(): void {}

  async record(trial: TrialRequest): Promise<void> {
    this.trials.push(trial);
  }

  progress(line: string): void {
    this.lines.push(line);
    this.#log?.(line);
  }

  async gate(winner: ProgramConfig): ReturnType<Workbench["gate"]> {
    const before: ScoredRun[] = [];
    const after: ScoredRun[] = [];
    let left_out = 0;
    // A runner for each run, because the server's arms share no calls.
    const run = (config: ProgramConfig, item: Example): Promise<ScoredRun> =>
      new Runner(this.#job, this).run(config, item);
    const queue = this.#test.values();
    const work = async (): Promise<void> => {
      for (const item of queue) {
        const pair = [await run(this.#job.live, item), await run(winner, item)] as const;
        if (this.calls > this.#job.caps.max_calls) return;
        if (pair.some(({ ungraded }) => ungraded)) left_out++;
        else {
          before.push(pair[0]);
          after.push(pair[1]);
        }
      }
    };
    await Promise.all(Array.from({ length: this.#job.concurrency }, work));
    const { wins, losses } = pairedTest(
      after.map((run, index) => [Number(run.correct), Number(before[index]?.correct)]),
    );
    const arms = { live: armOf(before), candidate: armOf(after) };
    return { version: 2, items: after.length, left_out, wins, losses, ...arms, evaluation_id: null, test_uses: 1 };
  }
}

function armOf(runs: readonly ScoredRun[]): GateArm {
  const { accuracy, per_run, model_graded } = scoreOf(runs);
  return { accuracy, per_run, model_graded, errors: runs.filter(({ result }) => result.error).length };
}
