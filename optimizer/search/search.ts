import { configSchema, type ProgramConfig } from "../../src/engine/config.ts";
import type { RoleName } from "../../src/engine/strategies/registry.ts";
import { canonicalJson, hashJson } from "../../src/lib/json.ts";
import { patchBetween } from "../../src/lib/merge-patch.ts";
import { Random } from "../../src/lib/random.ts";
import { percent } from "../../src/service/evaluations/conclusion.ts";
import type { Spent } from "../../src/service/optimizations/schemas.ts";
import { showScore } from "../show.ts";
import type { Example, Job, Workbench } from "../workbench.ts";
import { isSolver, type Solver } from "./alone.ts";
import { Budget } from "./budget.ts";
import { gainOf, scoreOf } from "./merit.ts";
import { gateShare, typicalCalls } from "./plan.ts";
import { compareVerifiers, plantedErrors, type VerifierCheck } from "./planted-errors.ts";
import { Runner, type ScoredRun } from "./runner.ts";
import { scaled, spentBetween } from "./spending.ts";

export interface Scored {
  config: ProgramConfig;
  /** On the `val` items that the baseline chose, in their order. */
  runs: ScoredRun[];
}

/** A stage returns what it found, in a sentence or two. */
export type Stage = (search: Search) => Promise<string>;

/** A candidate that is losing is dropped after each third of `val`, but never on fewer items than this. */
const MIN_HEAT = 12;
/** With fewer calls in a run, scoring a role alone saves too little to pay for confirming it. */
const ALONE_FROM_CALLS = 1.5;

/** What the stages share: the best version so far, the means to challenge it, and the budget. */
export class Search {
  readonly job: Job;
  readonly workbench: Workbench;
  readonly runner: Runner;
  readonly budget: Budget;
  live: Scored;
  best: Scored;
  challenges = 0;
  /** In the order in which they are used. */
  readonly val: Example[];
  /** The latest right whole run of each `train` item. */
  readonly solved = new Map<string, ScoredRun>();
  readonly #train: Example[];
  #drawn = 0;
  #previewed = 0;
  #stage = { name: "baseline", limit: 1, earlierChallenges: 0 };

  constructor(job: Job, workbench: Workbench) {
    this.job = job;
    this.workbench = workbench;
    this.runner = new Runner(job, workbench);
    this.budget = new Budget(this.runner.meter, job.caps);
    this.live = { config: job.live, runs: [] };
    this.best = this.live;
    this.val = new Random(job.seed, "val").shuffled(job.val);
    this.#train = new Random(job.seed, "train").shuffled(job.train);
  }

  get liveTokens(): number {
    return scoreOf(this.live.runs).per_run.tokens;
  }

  /** The share of the budget that one run of the best version takes. */
  get runShare(): number {
    return this.budget.perRun(this.best.runs);
  }

  /** The same for one role alone, if one is given. */
  shareOf(alone: Solver | undefined): number {
    if (!alone) return this.runShare;
    const calls = this.best.runs.map((run) => ({ ...run, cost: scaled(run.cost, 1 / Math.max(1, run.cost.calls)) }));
    return this.budget.perRun(calls);
  }

  /** The same for a version that has not been run, and may have another strategy. */
  guessShare(config: ProgramConfig): number {
    return (this.runShare * typicalCalls(config)) / typicalCalls(this.best.config);
  }

  /** The role, if it is worth scoring alone: most runs call it, and other calls go with it. */
  soloOf(role: RoleName): Solver | undefined {
    const { runs } = this.best;
    const calling = runs.filter(({ exchanges }) => exchanges.some((each) => each.role === role));
    const isWorth = 2 * calling.length >= runs.length && scoreOf(runs).per_run.calls >= ALONE_FROM_CALLS;
    return isWorth && isSolver(role) ? role : undefined;
  }

  get challengeShare(): number {
    return this.runShare * this.best.runs.length;
  }

  /** The share of the budget at which the search must end, to leave the gate its part. */
  get limit(): number {
    const { live, best, job, budget } = this;
    const checksVerifier = this.changesVerifier(best.config) ? (2 * this.#plantedCount) / job.caps.max_calls : 0;
    return 1 - gateShare(job.testCount, budget.perRun(live.runs) + this.runShare) - checksVerifier;
  }

  get stageLimit(): number {
    return Math.min(this.#stage.limit, this.limit);
  }

  /** `part` is of what the search has left, so what one stage does not spend goes to the next. */
  begin(name: string, part: number): void {
    this.#stage = {
      name,
      limit: this.budget.used + part * (this.limit - this.budget.used),
      earlierChallenges: this.challenges,
    };
  }

  /** The next `train` items. They come round again only when all have been drawn. */
  draw(count: number): Example[] {
    const start = this.#drawn % this.#train.length;
    const items = [...this.#train.slice(start), ...this.#train.slice(0, start)].slice(0, count);
    this.#drawn += items.length;
    return items;
  }

  /** The first `train` items. Later stages still draw them, and find their replies paid for. */
  preview(count: number): Example[] {
    this.#previewed = Math.max(this.#previewed, count);
    return this.#train.slice(0, count);
  }

  get undrawn(): Example[] {
    return this.#train.slice(Math.max(this.#drawn, this.#previewed));
  }

  async runOnTrain(config: ProgramConfig, item: Example, alone?: Solver): Promise<ScoredRun> {
    const run = await this.runner.run(config, item, alone);
    if (run.correct && !alone) this.solved.set(item.id, run);
    return run;
  }

  /** A stage's first challenge may borrow from the later stages, so that a small budget finishes what it starts. */
  get canChallenge(): boolean {
    const isFirst = this.challenges === this.#stage.earlierChallenges;
    return this.budget.used + this.challengeShare <= (isFirst ? this.limit : this.stageLimit);
  }

  /** Scores one candidate on `val`, and keeps it if it beats the best version by more than noise suggests. */
  async challenge(label: string, candidate: ProgramConfig): Promise<boolean> {
    // As the server will store it.
    const config = configSchema(this.job.task).parse(candidate);
    if (canonicalJson(config) === canonicalJson(this.best.config)) return false;
    this.challenges++;
    const before = this.runner.meter.spent;
    const raced = await this.race(config, this.best);
    const objection = this.whyBehind(raced, this.best) ?? (await this.#whyTooLenient(config));
    await this.record(label, raced, before, objection ?? "kept");
    if (objection === null) this.best = raced;
    return objection === null;
  }

  async record(label: string, { config, runs }: Scored, before: Spent, decision: string): Promise<void> {
    const stage = this.#stage.name;
    const score = scoreOf(runs);
    const patch = patchBetween({ ...this.job.live }, { ...config });
    const usage = spentBetween(before, this.runner.meter.spent);
    const key = `${stage}/${hashJson([label, patch, score.items])}`;
    await this.workbench.record({ key, stage, label, patch, scores: { ...score, decision }, usage });
    this.workbench.progress(`  ${label}: ${showScore(score)}; ${decision} [${percent(this.budget.used)} spent]`);
  }

  changesVerifier({ roles }: ProgramConfig): boolean {
    return canonicalJson(roles.verifier) !== canonicalJson(this.job.live.roles.verifier);
  }

  /** Against the live Verifier, on errors planted in the steps of these runs. */
  checkVerifier(config: ProgramConfig, runs: readonly ScoredRun[]): Promise<VerifierCheck> {
    const { seed, live } = this.job;
    const errors = new Random(seed, "planted").shuffled(runs.flatMap((run) => plantedErrors(run, seed)));
    return compareVerifiers(this.runner, errors.slice(0, this.#plantedCount), live, config);
  }

  get #plantedCount(): number {
    return Math.min(60, Math.max(10, Math.floor(this.job.caps.max_calls / 100)));
  }

  /** Runs a candidate on the holder's items, for as long as it may still win. */
  async race(config: ProgramConfig, holder: Scored, alone?: Solver): Promise<Scored> {
    const items = holder.runs.map(({ item }) => item);
    const share = alone ? this.shareOf(alone) : this.guessShare(config);
    const size = Math.max(MIN_HEAT, Math.ceil(items.length / 3));
    const runs: ScoredRun[] = [];
    while (runs.length < items.length) {
      const heat = items.slice(runs.length, runs.length + size);
      const done = await this.budget.each(heat, this.limit, share, (item) => this.runner.run(config, item, alone));
      runs.push(...done);
      const { gain, error } = gainOf(runs, holder.runs, this.liveTokens);
      // A few items on which the two never differ show no spread, and do not show that there is none.
      if (done.length < heat.length || gain + Math.max(error, 1 / runs.length) < 0) break;
    }
    return { config, runs };
  }

  /** Null where the candidate has beaten the holder. */
  whyBehind({ runs }: Scored, holder: Scored): string | null {
    const { gain, error } = gainOf(runs, holder.runs, this.liveTokens);
    // Otherwise a cheaper way to be always wrong would win.
    if (runs.length > 0 && (gain <= error / 2 || !runs.some(({ correct }) => correct))) return "no better";
    return runs.length < holder.runs.length ? "the budget ran out" : null;
  }

  async #whyTooLenient(config: ProgramConfig): Promise<string | null> {
    if (canonicalJson(config.roles.verifier) === canonicalJson(this.best.config.roles.verifier)) return null;
    const solved = this.#train.flatMap(({ id }) => this.solved.get(id) ?? []);
    return (await this.checkVerifier(config, solved)).passed ? null : "its Verifier accepts more planted errors";
  }
}
