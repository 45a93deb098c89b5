import type { ProgramConfig } from "./config.ts";
import { withContext } from "./domain/caller-context.ts";
import { Halt, RunError } from "./domain/errors.ts";
import { isJudged, verificationOf } from "./domain/evidence.ts";
import type { Limits } from "./domain/limits.ts";
import type { Models } from "./domain/model.ts";
import { type Outcome, outcome } from "./domain/outcome.ts";
import type { Sandbox } from "./domain/sandbox.ts";
import { verifiersOf } from "./domain/version.ts";
import { type PastRun, readEarlierRuns } from "./earlier-runs.ts";
import { injectionWarning } from "./prompting/escape.ts";
import { failedResult, markForReview, type RunResult, resultOf } from "./result.ts";
import type { Clock } from "./runtime/clock.ts";
import { type Journal, Replay } from "./runtime/journal.ts";
import { Ledger } from "./runtime/ledger.ts";
import { Context, type RunScope, type Strategy } from "./strategies/context.ts";
import { STRATEGIES, type StrategyName } from "./strategies/index.ts";
import { repairSchemaError } from "./strategies/shared/single-call.ts";
import { TASKS, type TaskName } from "./tasks/index.ts";

/** Goes up when the wording around a version's prompts changes, since results then no longer compare. */
export const ENGINE_REVISION = 1;

export interface RunSpec {
  task: TaskName;
  /** As the caller gave it. */
  problem: unknown;
  /** What the caller said around the problem. */
  context?: string | null | undefined;
  config: ProgramConfig;
  strategy: StrategyName;
  limits: Limits;
  startedAt: number;
  /** The session's earlier runs, in order. */
  earlierRuns: readonly PastRun[];
}

/** All that the engine takes from the place where it runs. */
export interface Host {
  models: Models;
  journal: Journal;
  clock: Clock;
  sandbox: Sandbox;
  cancelled: AbortSignal;
  /** After this time the run throws `Suspension` rather than begin another call. */
  suspendAt?: number;
}

/**
 * Runs a strategy to its end, taking from the journal whatever an earlier start already did.
 * It throws only `Suspension` and the host's own faults; after either, it can be called again.
 */
export async function executeRun(spec: RunSpec, host: Host): Promise<RunResult> {
  const task = withContext(TASKS[spec.task], spec.context);
  const problem = task.problem.parse(spec.problem);
  const warnings = new Set(task.interpret?.(problem).warnings);
  const ledger = new Ledger();
  const run: RunScope = {
    ...host,
    task,
    instance: { problem, settings: spec.config.task, sandbox: host.sandbox },
    sent: spec.problem,
    config: spec.config,
    limits: spec.limits,
    earlierRuns: readEarlierRuns(spec.earlierRuns, spec, host.sandbox),
    stepCount: spec.earlierRuns.reduce((count, { steps }) => count + steps.length, 0),
    ledger,
    replay: new Replay(host.journal, (entry) => ledger.observe(entry)),
    deadline: spec.startedAt + spec.limits.max_seconds * 1000,
    suspendAt: host.suspendAt ?? Number.POSITIVE_INFINITY,
    timeoutMs: spec.config.call_timeout_seconds * 1000,
    warn: (message) => warnings.add(message),
  };
  warnOfInjection(run);
  // Sorted, because the calls of a wave warn in the order that their replies arrive.
  const sortedWarnings = (): string[] => [...warnings].sort();
  const { min_verification, cr } = spec.config;
  try {
    const ended = await runStrategy(STRATEGIES[spec.strategy], run);
    warnOfWeakVerifier(run, ended);
    return markForReview(resultOf(ended, ledger, sortedWarnings()), min_verification, cr.mode);
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    return markForReview(failedResult(error, ledger, sortedWarnings()), min_verification, cr.mode);
  }
}

async function runStrategy(strategy: Strategy, run: RunScope): Promise<Outcome> {
  try {
    const context = new Context(run);
    const ended = await repairSchemaError(context, await strategy(context));
    run.replay.assertExhausted();
    return ended;
  } catch (error) {
    if (error instanceof Halt)
      return outcome(error.reason, { steps: run.ledger.steps, solutions: run.ledger.solutions });
    throw error;
  }
}

function warnOfInjection({ task, instance, warn }: RunScope): void {
  const documents = task.documentSet?.(instance).documents ?? [];
  const found = [
    injectionWarning("The problem", task.show(instance)),
    ...documents.map(({ id, text }) => injectionWarning(`The document ${id}`, text)),
  ];
  for (const warning of found) if (warning) warn(warning);
}

function warnOfWeakVerifier({ models, config, warn }: RunScope, ended: Outcome): void {
  if (verificationOf(ended) === "proved" || !ended.steps.some(isJudged)) return;
  for (const model of verifiersOf(config).map((verifier) => models(verifier.model))) {
    if (!model.weakVerifier) continue;
    warn(`These steps rest on verdicts of ${model.name}, which is marked weak_verifier: too weak to trust.`);
  }
}
