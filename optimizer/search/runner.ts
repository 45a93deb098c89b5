import { sandbox } from "../../cli/sandbox.ts";
import type { ProgramConfig } from "../../src/engine/config.ts";
import type { Rejection } from "../../src/engine/domain/graph.ts";
import { type Limits, limitFields } from "../../src/engine/domain/limits.ts";
import type { Reply } from "../../src/engine/domain/model.ts";
import type { Role, RoleInput } from "../../src/engine/domain/role.ts";
import type { Instance, Task } from "../../src/engine/domain/task.ts";
import type { RoleConfig } from "../../src/engine/domain/version.ts";
import { gradeByModel } from "../../src/engine/grade-by-model.ts";
import { type Graded, gradeRun } from "../../src/engine/grade-run.ts";
import { graderConfig, graderLimits, graderRole } from "../../src/engine/grading/by-model/role.ts";
import type { RunResult } from "../../src/engine/result.ts";
import { executeRun, type Host } from "../../src/engine/run.ts";
import type { CallSpec } from "../../src/engine/runtime/call.ts";
import { systemClock } from "../../src/engine/runtime/clock.ts";
import { attemptOfResult, type JournalEntry } from "../../src/engine/runtime/journal.ts";
import { type CallOutcome, callStandalone, outcomeOf } from "../../src/engine/runtime/standalone-call.ts";
import type { RoleName } from "../../src/engine/strategies/registry.ts";
import { TASKS } from "../../src/engine/tasks/index.ts";
import type { Spent } from "../../src/service/optimizations/schemas.ts";
import type { Example, Job, Workbench } from "../workbench.ts";
import { type Solver, solveAlone } from "./alone.ts";
import { Meter } from "./meter.ts";

export interface Exchange {
  /** Its place in the run, such as `cr/iteration2/propose#1`. */
  key: string;
  role: RoleName;
  reply: Reply;
}

export interface ScoredRun {
  item: Example;
  result: RunResult;
  correct: boolean;
  /** Nothing could grade its answer, so it is neither right nor wrong. */
  ungraded: boolean;
  reason: string;
  cost: Spent;
  /** What the grader's model cost, or null where code graded. The budget pays it, but it is no cost of the version. */
  grading: Spent | null;
  /** In the order asked. */
  exchanges: Exchange[];
  rejections: Rejection[];
}

/** Runs the server's own engine on a version, so the prompts that are scored are those that will be served. */
export class Runner {
  readonly task: Task;
  readonly meter: Meter;
  readonly #job: Job;
  readonly #workbench: Workbench;

  constructor(job: Job, workbench: Workbench) {
    this.task = TASKS[job.task];
    this.meter = new Meter(workbench, job.concurrency);
    this.#job = job;
    this.#workbench = workbench;
  }

  instanceOf(problem: unknown): Instance {
    return { problem: this.task.problem.parse(problem), settings: this.#job.live.task, sandbox };
  }

  /** With `alone`, it runs only that role's first solution. */
  async run(config: ProgramConfig, item: Example, alone?: Solver): Promise<ScoredRun> {
    const entries: JournalEntry[] = [];
    const journal = { entries: () => [], append: (entry: JournalEntry) => void entries.push(entry) };
    const { models, cost } = this.meter.open(item.id);
    const spec = { task: this.#job.task, problem: item.problem, config, strategy: config.strategy, earlierRuns: [] };
    const solve: Host["solve"] = alone && ((context) => solveAlone(context, alone));
    const result = await executeRun(
      { ...spec, limits: untimed(config.limits), startedAt: systemClock.now() },
      { models, journal, clock: systemClock, sandbox, cancelled: new AbortController().signal, solve },
    );
    this.#workbench.throwIfStopped();
    // Every candidate is graded under the live version's settings.
    const { question, ...byCode } = gradeRun(this.task, this.#job.live.task, item, result, sandbox);
    const { grade, reason, grading } = question ? await this.#askGrader(item, question) : { ...byCode, grading: null };
    const rejections = entries.flatMap(({ record }) =>
      record.kind === "event" && record.event.type === "step.rejected" ? [record.event.data] : [],
    );
    const verdict = { correct: grade === "correct", ungraded: grade === "error" && !result.error, reason };
    return { item, result, ...verdict, cost: cost(), grading, exchanges: exchangesIn(entries), rejections };
  }

  /** One question outside a run. Null where the model gave nothing usable. */
  async ask<Output>(scope: string, role: Role, config: RoleConfig, input: RoleInput): Promise<Output | null> {
    const model = this.meter.open(scope).models(config.model);
    const outcome = await this.#call({ role, config, input, model }, this.#job.live.limits);
    return "reply" in outcome ? (role.parse(outcome.reply) as Output | null) : null;
  }

  /** The meter keeps the reply, so two candidates that give one answer get one verdict. */
  async #askGrader(item: Example, input: RoleInput): Promise<Graded & { grading: Spent }> {
    const { task, limits } = this.#job.live;
    const config = graderConfig(task, input);
    const { models, cost } = this.meter.open(item.id);
    const spec = { role: graderRole, config, input, model: models(config.model) };
    return { ...gradeByModel(await this.#call(spec, graderLimits(limits))), grading: cost() };
  }

  async #call(spec: Omit<CallSpec, "key">, limits: Limits): Promise<CallOutcome> {
    const ignore = (): void => {};
    const timeoutMs = this.#job.live.call_timeout_seconds * 1000;
    const options = { limits: untimed(limits), timeoutMs, clock: systemClock, warn: ignore, observe: ignore };
    const outcome = await outcomeOf(() => callStandalone(spec, options));
    this.#workbench.throwIfStopped();
    return outcome;
  }
}

/** A stored reply comes back at once, so a deadline would end a resumed run elsewhere. The gate applies the real one. */
function untimed(limits: Limits): Limits {
  return { ...limits, max_seconds: limitFields.max_seconds.maxValue ?? limits.max_seconds };
}

function exchangesIn(entries: readonly JournalEntry[]): Exchange[] {
  const replies = new Map<string, Reply>();
  for (const { key, record } of entries) {
    if (record.kind === "result" && "reply" in record) replies.set(attemptOfResult(key), record.reply);
  }
  return entries.flatMap(({ key, record }) => {
    const reply = replies.get(key);
    return record.kind === "attempt" && reply ? [{ key, role: record.role as RoleName, reply }] : [];
  });
}
