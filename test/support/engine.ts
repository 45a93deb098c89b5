import { sandbox } from "../../cli/sandbox.ts";
import { simulateReply } from "../../evals/simulator/reply.ts";
import { SIMULATOR_MODEL } from "../../evals/simulator/server.ts";
import type { SimulatorSettings } from "../../evals/simulator/settings.ts";
import { configSchema } from "../../src/engine/config.ts";
import type { EngineEvent } from "../../src/engine/domain/events.ts";
import { type Step, stepSchema } from "../../src/engine/domain/graph.ts";
import type { Limits } from "../../src/engine/domain/limits.ts";
import type { AttemptResult, Model, ModelRequest } from "../../src/engine/domain/model.ts";
import type { PastRun } from "../../src/engine/earlier-runs.ts";
import type { RunResult } from "../../src/engine/result.ts";
import { executeRun, type Host, type RunSpec } from "../../src/engine/run.ts";
import { systemClock } from "../../src/engine/runtime/clock.ts";
import type { Journal, JournalEntry } from "../../src/engine/runtime/journal.ts";

export interface MemoryJournal extends Journal {
  entries(): JournalEntry[];
}

/** Stores entries as JSON and refuses a key twice, as the session's table does. */
export function memoryJournal(earlier: readonly JournalEntry[] = []): MemoryJournal {
  const rows = new Map(earlier.map((entry) => [entry.key, JSON.stringify(entry)]));
  return {
    entries: () => [...rows.values()].map((row) => JSON.parse(row)),
    append: (entry) => {
      if (rows.has(entry.key)) throw new Error(`The journal already holds ${entry.key}.`);
      rows.set(entry.key, JSON.stringify(entry));
    },
  };
}

export interface TestModel extends Model {
  /** Every request so far, in the order sent. */
  requests: ModelRequest[];
}

export function testModel(attempt: Model["attempt"], traits: Partial<Model> = {}): TestModel {
  const requests: ModelRequest[] = [];
  return {
    name: "test",
    id: "test",
    context: 32_000,
    prices: null,
    weakVerifier: false,
    thinkingTokens: 0,
    ...traits,
    requests,
    attempt: (request, options) => {
      requests.push(request);
      return attempt(request, options);
    },
  };
}

export function simulatedModel(settings: SimulatorSettings = {}, traits: Partial<Model> = {}): TestModel {
  return testModel(
    async (request) => {
      const { inputTokens, outputTokens, ...reply } = simulateReply(request, settings);
      return { reply, tokens: { input_tokens: inputTokens, output_tokens: outputTokens, cached_tokens: 0 } };
    },
    { name: SIMULATOR_MODEL, id: SIMULATOR_MODEL, ...traits },
  );
}

/** Gives these replies in turn. A text costs 100 tokens in and 10 out. */
export function scriptedModel(script: readonly (string | AttemptResult)[], traits: Partial<Model> = {}): TestModel {
  const left = [...script];
  return testModel(async (request) => {
    const next = left.shift();
    if (next === undefined) throw new Error(`The script has no reply to:\n${request.messages.at(-1)?.content}`);
    if (typeof next !== "string") return next;
    const tokens = { input_tokens: 100, output_tokens: 10, cached_tokens: 0 };
    return { reply: { text: next, reasoning: null, truncated: false }, tokens };
  }, traits);
}

export interface InProcessOptions
  extends Partial<
      Pick<RunSpec, "task" | "strategy" | "startedAt" | "earlierRuns" | "draft" | "instructions" | "context">
    >,
    Partial<Host> {
  problem: unknown;
  model: Model;
  /** What differs from the task's default version. */
  config?: object;
  limits?: Partial<Limits>;
}

export interface InProcessRun {
  result: RunResult;
  events: EngineEvent[];
  entries: JournalEntry[];
}

/** One run with no server. The task is `general` and the strategy `cr` unless given. */
export async function runInProcess(options: InProcessOptions): Promise<InProcessRun> {
  const { problem, model, task = "general", strategy = "cr", earlierRuns = [], suspendAt, takeTurn } = options;
  const { journal = memoryJournal(), clock = systemClock, cancelled = new AbortController().signal } = options;
  const config = configSchema(task).parse(options.config ?? {});
  const limits = { ...config.limits, ...options.limits };
  const result = await executeRun(
    {
      task,
      problem,
      draft: options.draft,
      instructions: options.instructions,
      context: options.context,
      config,
      strategy,
      limits,
      earlierRuns,
      startedAt: options.startedAt ?? clock.now(),
    },
    { models: options.models ?? (() => model), journal, clock, sandbox, cancelled, suspendAt, takeTurn },
  );
  const entries = [...journal.entries()];
  return { result, entries, events: entries.flatMap(({ record }) => (record.kind === "event" ? [record.event] : [])) };
}

/** Makes a run, and gives it as its session hands it to the next. */
export async function pastRun(options: InProcessOptions): Promise<PastRun> {
  const { task = "general", problem, earlierRuns = [] } = options;
  const { events } = await runInProcess(options);
  const steps = events.flatMap(({ type, data }) => (type === "step.accepted" ? stepSchema.parse(data) : []));
  const config = configSchema(task).parse(options.config ?? {});
  return { id: `run_${earlierRuns.length + 1}`, task, problem, config, steps };
}

/** A session that holds this many steps of another problem. */
export function sessionWith(count: number): PastRun[] {
  const step = { claim: "A fact.", rationale: "", depends_on: [], formal: null, citations: [] };
  const steps = Array.from(
    { length: count },
    (_, index): Step => ({ id: `s${index + 1}`, ...step, verified_by: "model" }),
  );
  return [{ id: "run_1", task: "general", problem: "Another.", config: configSchema("general").parse({}), steps }];
}
