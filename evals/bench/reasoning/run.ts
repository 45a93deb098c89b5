import { join } from "node:path";
import type { Model } from "../../../src/engine/domain/model.ts";
import { ENGINE_REVISION } from "../../../src/engine/run.ts";
import { hashJson } from "../../../src/lib/json.ts";
import { type Arm, labelOf } from "./arms.ts";
import { EXPERIMENTS, type ExperimentName, type Item } from "./experiments.ts";
import { type Exchange, recordedModel, tokensOf } from "./recorded-model.ts";
import { type Solved, solve } from "./solve.ts";

const MOST_SAMPLES = 40;
const OUTAGES_IN_A_ROW = 3;

export interface Plan {
  experiment: ExperimentName;
  arms: readonly Arm[];
  items: readonly Item[];
  model: Model;
  /** Where this model's replies are kept. Null keeps none. */
  folder: string | null;
  concurrency: number;
  signal: AbortSignal;
  log(line: string): void;
}

export interface Result extends Solved {
  item: Item;
  calls: number;
  tokens: number;
  /** Empty for a right answer. */
  transcript: Exchange[];
}

export interface ArmResults {
  arm: Arm;
  results: Result[];
}

export interface Progress {
  arms: ArmResults[];
  /** Why it ended early, if it did. */
  stopped: string | null;
}

type RunArm = (arm: Arm) => Promise<ArmResults>;

/** One arm at a time, so that a model's prompt cache stays warm. Stopped early, it gives what is done. */
export async function runExperiment(plan: Plan): Promise<Progress> {
  const gaveUp = new AbortController();
  const stopped = AbortSignal.any([plan.signal, gaveUp.signal]);
  let outages = 0;

  const runItem = async (arm: Arm, item: Item): Promise<Result | null> => {
    const model = recordedModel(plan.model, fileOf(plan, item), stopped);
    const { task } = EXPERIMENTS[plan.experiment];
    const solved = await solve({ task, arm, item, model, stopped }).catch((error: unknown) => {
      if (!stopped.aborted) throw error;
    });
    if (!solved || stopped.aborted) return null;
    const { exchanges } = model;
    const [outage] = model.outages;
    outages = outage ? outages + 1 : 0;
    if (outages === OUTAGES_IN_A_ROW) gaveUp.abort(`${outages} items in a row failed. ${outage?.message}`);
    const tokens = exchanges.reduce((sum, exchange) => sum + tokensOf(exchange), 0);
    const transcript = solved.grade === "correct" ? [] : exchanges;
    return { ...solved, item, calls: exchanges.length, tokens, transcript };
  };

  const runArm: RunArm = async (arm) => {
    const results: Result[] = [];
    const queue = plan.items.values();
    const work = async (): Promise<void> => {
      for (const item of queue) {
        const result = await runItem(arm, item);
        if (!result) return;
        results.push(result);
        plan.log(`${labelOf(arm)} ${results.length}/${plan.items.length}: item ${item.number} ${result.grade}`);
      }
    };
    await Promise.all(Array.from({ length: Math.min(plan.concurrency, plan.items.length) }, work));
    return { arm, results: results.sort((a, b) => a.item.number - b.item.number) };
  };

  const arms: ArmResults[] = [];
  for (const arm of plan.arms) {
    const cr = matchedBy(arm, arms);
    const done = await (cr ? atTokens(totalTokens(cr), arm, runArm, stopped) : runArm(arm));
    if (done.results.length > 0) arms.push(done);
    if (stopped.aborted) return { arms, stopped: gaveUp.signal.reason ?? "It was interrupted." };
  }
  return { arms, stopped: null };
}

/** The `cr` whose tokens this arm is given, if it is such an arm. */
export function matchedBy({ name, lookahead }: Arm, arms: readonly ArmResults[]): ArmResults | undefined {
  return name === "cot-sc-equal" ? arms.find(({ arm }) => arm.name === "cr" && arm.lookahead === lookahead) : undefined;
}

export function totalTokens({ results }: ArmResults): number {
  return results.reduce((sum, { tokens }) => sum + tokens, 0);
}

/** A vote ends once it is decided, so the count has to be found by trying. Each try pays only for its new samples. */
async function atTokens(target: number, arm: Arm, runArm: RunArm, stopped: AbortSignal): Promise<ArmResults> {
  for (let samples = 1; ; ) {
    const done = await runArm({ ...arm, samples });
    // A count that is still being sought is no figure at equal tokens.
    if (stopped.aborted) return { arm, results: [] };
    const spent = totalTokens(done);
    if (spent >= target || spent === 0 || samples === MOST_SAMPLES) return done;
    samples = Math.min(MOST_SAMPLES, Math.max(samples + 1, Math.floor((samples * target) / spent)));
  }
}

/** Arms share an item's file, so `auto` pays for no call that `cot` or `cr` has made, and their luck is the same. */
function fileOf({ folder, experiment }: Plan, { problem }: Item): string | null {
  return folder && join(folder, `revision-${ENGINE_REVISION}`, experiment, `${hashJson(problem).slice(0, 16)}.jsonl`);
}
