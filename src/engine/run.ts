import type { ProgramConfig } from "./config.ts";
import { type CallerWords, withContext } from "./domain/caller-context.ts";
import { Halt, RunError, Suspension } from "./domain/errors.ts";
import { isJudged, verificationOf } from "./domain/evidence.ts";
import type { Limits } from "./domain/limits.ts";
import type { Models } from "./domain/model.ts";
import { type Outcome, outcome } from "./domain/outcome.ts";
import type { RiskPolicy } from "./domain/reliability.ts";
import type { MeteredSandbox } from "./domain/sandbox.ts";
import { documentsOf } from "./domain/task.ts";
import { type PastRun, readEarlierRuns } from "./earlier-runs.ts";
import { failedResult, type RunResult, resultOf } from "./result.ts";
import { assess } from "./review.ts";
import type { Clock } from "./runtime/clock.ts";
import { type Journal, Replay } from "./runtime/journal.ts";
import { Ledger } from "./runtime/ledger.ts";
import { PacedSandbox, type TakeTurn } from "./runtime/paced-sandbox.ts";
import { Context, type RunScope } from "./strategies/context.ts";
import { repairSchemaError } from "./strategies/cot/repair-schema-error.ts";
import { checkDraft, reportOnDraft } from "./strategies/cr/check-draft.ts";
import { type CrContext, weakVerifiers } from "./strategies/cr/settings.ts";
import { RESERVED_TAGS, type StrategyName, strategyNamed } from "./strategies/registry.ts";
import { TASKS, type TaskName } from "./tasks/index.ts";

/** Goes up when the wording around a version's prompts changes, since results then no longer compare. */
export const ENGINE_REVISION = 1;

export interface RunSpec extends CallerWords {
  task: TaskName;
  /** As the caller gave it. */
  problem: unknown;
  /** About the request itself. The run reports them with its own. */
  warnings?: readonly string[] | undefined;
  /** An answer that the caller already has. It is checked in place of running the strategy. */
  draft?: string | null | undefined;
  riskPolicy?: RiskPolicy | null | undefined;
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
  sandbox: MeteredSandbox;
  /** For a host whose thread serves others too. */
  takeTurn?: TakeTurn | undefined;
  cancelled: AbortSignal;
  /** After this time the run throws `Suspension` rather than begin another call or long program. */
  suspendAt?: number;
  /** Runs in place of the strategy, for an optimizer that scores one part of it. */
  solve?: ((context: Context<ProgramConfig>) => Promise<Outcome>) | undefined;
}

/**
 * Runs a strategy to its end, taking from the journal whatever an earlier start already did.
 * It throws only `Suspension` and the host's own faults; after either, it can be called again.
 */
export async function executeRun(spec: RunSpec, host: Host): Promise<RunResult> {
  const { journal, clock, cancelled, takeTurn, suspendAt = Number.POSITIVE_INFINITY } = host;
  const deadline = spec.startedAt + spec.limits.max_seconds * 1000;
  const paced = new PacedSandbox(host.sandbox, {
    takeTurn,
    spent: Ledger.of(journal.entries()).sandboxSteps,
    assertMayGoOn() {
      if (cancelled.aborted) throw new Halt("cancelled");
      if (clock.now() >= deadline) throw new Halt("max_seconds");
      if (clock.now() > suspendAt) throw new Suspension(clock.now());
    },
  });
  return paced.finish(() => start(spec, { ...host, paced, deadline, suspendAt }));
}

async function start(
  spec: RunSpec,
  host: Host & Pick<RunScope, "paced" | "deadline" | "suspendAt">,
): Promise<RunResult> {
  const { paced } = host;
  const task = withContext(TASKS[spec.task], spec);
  const problem = task.problem.parse(spec.problem);
  const warnings = new Set([...(spec.warnings ?? []), ...(task.interpret?.(problem).warnings ?? [])]);
  const ledger = new Ledger();
  const run: RunScope<ProgramConfig> = {
    ...host,
    task,
    instance: { problem, settings: spec.config.task, sandbox: paced.sandbox },
    sent: spec.problem,
    config: spec.config,
    reservedTags: RESERVED_TAGS,
    guidesPrograms: spec.config.cr.mode === "solutions" || Boolean(spec.draft),
    limits: spec.limits,
    earlierRuns: readEarlierRuns(spec.earlierRuns, spec, host.sandbox),
    stepCount: spec.earlierRuns.reduce((count, { steps }) => count + steps.length, 0),
    ledger,
    replay: new Replay(host.journal, (entry) => {
      ledger.observe(entry);
      if (entry.record.kind === "result") paced.notePause();
    }),
    timeoutMs: spec.config.call_timeout_seconds * 1000,
    warn: (message) => warnings.add(message),
  };
  const context = new Context(run);
  warnOfInjection(context);
  // Sorted, because the calls of a wave warn in the order that their replies arrive.
  const sortedWarnings = (): string[] => [...warnings].sort();
  const conclude = (result: RunResult): RunResult => {
    const draft = spec.draft ? reportOnDraft(context, spec.draft, result.evidence) : null;
    return assess({ ...result, draft }, spec.config, spec.riskPolicy);
  };
  try {
    const ended = await runStrategy(spec, context, run, host.solve);
    warnOfWeakVerifier(context, ended);
    return conclude(resultOf(ended, ledger, sortedWarnings()));
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    return conclude(failedResult(error, ledger, sortedWarnings()));
  }
}

async function runStrategy(
  { strategy, draft }: RunSpec,
  context: Context<ProgramConfig>,
  run: RunScope,
  solve: Host["solve"] = (scope) => strategyNamed(strategy).run(scope),
): Promise<Outcome> {
  try {
    const solved = await (draft ? checkDraft(context, draft) : solve(context));
    const ended = await repairSchemaError(context, solved);
    run.replay.assertExhausted();
    return ended;
  } catch (error) {
    if (error instanceof Halt)
      return outcome(error.reason, { steps: run.ledger.steps, solutions: run.ledger.solutions });
    throw error;
  }
}

function warnOfInjection(context: Context): void {
  const { task, instance } = context;
  context.warnOfInjection("The problem", task.show(instance));
  for (const { id, text } of documentsOf(context)) {
    context.warnOfInjection(`The document ${id}`, text);
  }
}

function warnOfWeakVerifier(context: CrContext, ended: Outcome): void {
  if (verificationOf(ended) === "proved" || !ended.steps.some(isJudged)) return;
  for (const { name } of weakVerifiers(context)) {
    context.warn(`These steps rest on verdicts of ${name}, which is marked weak_verifier: too weak to trust.`);
  }
}
