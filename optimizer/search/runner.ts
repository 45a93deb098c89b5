import { sandbox } from "../../cli/sandbox.ts";
import type { ProgramConfig } from "../../src/engine/config.ts";
import { Halt, RunError } from "../../src/engine/domain/errors.ts";
import type { Rejection } from "../../src/engine/domain/graph.ts";
import { type Limits, limitFields } from "../../src/engine/domain/limits.ts";
import type { Reply } from "../../src/engine/domain/model.ts";
import type { Role, RoleInput } from "../../src/engine/domain/role.ts";
import type { Instance, Task } from "../../src/engine/domain/task.ts";
import type { RoleConfig } from "../../src/engine/domain/version.ts";
import { gradeRun } from "../../src/engine/grade-run.ts";
import type { RunResult } from "../../src/engine/result.ts";
import { executeRun } from "../../src/engine/run.ts";
import { systemClock } from "../../src/engine/runtime/clock.ts";
import { attemptOfResult, type JournalEntry } from "../../src/engine/runtime/journal.ts";
import { callStandalone } from "../../src/engine/runtime/standalone-call.ts";
import type { RoleName } from "../../src/engine/strategies/registry.ts";
import { TASKS } from "../../src/engine/tasks/index.ts";
import type { Spent } from "../../src/service/optimizations/schemas.ts";
import type { Example, Job, Workbench } from "../workbench.ts";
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
  reason: string;
  cost: Spent;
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

  async run(config: ProgramConfig, item: Example): Promise<ScoredRun> {
    const entries: JournalEntry[] = [];
    const journal = { entries: () => [], append: (entry: JournalEntry) => void entries.push(entry) };
    const { models, cost } = this.meter.open(item.id);
    const spec = { task: this.#job.task, problem: item.problem, config, strategy: config.strategy, earlierRuns: [] };
    const result = await executeRun(
      { ...spec, limits: untimed(config.limits), startedAt: systemClock.now() },
      { models, journal, clock: systemClock, sandbox, cancelled: new AbortController().signal },
    );
    this.#workbench.throwIfStopped();
    const { grade, reason } = gradeRun(this.task, config.task, item, result, sandbox);
    const rejections = entries.flatMap(({ record }) =>
      record.kind === "event" && record.event.type === "step.rejected" ? [record.event.data] : [],
    );
    const correct = grade === "correct";
    return { item, result, correct, reason, cost: cost(), exchanges: exchangesIn(entries), rejections };
  }

  /** One question outside a run. Null where the model gave nothing usable. */
  async ask<Output>(scope: string, role: Role, config: RoleConfig, input: RoleInput): Promise<Output | null> {
    const { limits, call_timeout_seconds } = this.#job.live;
    const ignore = (): void => {};
    const options = { limits: untimed(limits), timeoutMs: call_timeout_seconds * 1000, clock: systemClock };
    const model = this.meter.open(scope).models(config.model);
    const reply = await callStandalone(
      { role, config, input, model },
      { ...options, warn: ignore, observe: ignore },
    ).catch((error: unknown) => {
      if (error instanceof RunError || error instanceof Halt) return null;
      throw error;
    });
    this.#workbench.throwIfStopped();
    return reply && (role.parse(reply) as Output | null);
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
