import { graderOf } from "../src/engine/domain/grader.ts";
import type { Prices } from "../src/engine/domain/model.ts";
import { estimatePromptTokens } from "../src/engine/domain/tokens.ts";
import { ROLES, type RoleName } from "../src/engine/strategies/registry.ts";
import type { Spent } from "../src/service/optimizations/schemas.ts";
import { mcNemar, SIGNIFICANCE } from "../src/stats/paired.ts";
import { mean } from "./search/merit.ts";
import { gateShare, loops, typicalCalls, valCount } from "./search/plan.ts";
import { scaled, shareOf } from "./search/spending.ts";
import { showSpent } from "./show.ts";
import type { Job } from "./workbench.ts";

export interface Quote {
  /** If it spends its whole budget. Tokens and dollars are estimates unless they are capped. */
  at_most: Spent;
  val_items: number;
  test_items: number;
  /** In accuracy, were the winner to lose no item. Null where no gain could be significant. */
  smallest_gain: number | null;
  /** A gain that would be found four times in five. */
  likely_gain: number | null;
  warnings: string[];
}

const TYPICAL_REPLY_TOKENS = 150;
/** The share of items on which two versions usually differ. */
const TYPICAL_DISCORD = 0.2;
const Z_LEVEL_AND_POWER = 2.8;
const FEW = { train: 20, val: 20, test: 60 };

export function quote(job: Job, pricesOf: (model: string | null) => Prices | null): Quote {
  const { caps, testCount } = job;
  const perRun = typicalRun(job, pricesOf);
  const runShare = shareOf(perRun, caps);
  const forGate = gateShare(testCount, 2 * runShare);
  const test_items = Math.min(testCount, Math.floor(forGate / (2 * runShare)));
  const val_items = valCount(job.val.length, 1 - forGate, runShare);
  let wins = 1;
  while (mcNemar(wins, 0) > SIGNIFICANCE) wins++;
  const canShow = test_items >= wins;
  const likely = Math.min(1, Math.max(wins / test_items, Z_LEVEL_AND_POWER * Math.sqrt(TYPICAL_DISCORD / test_items)));
  const sizes = { train: job.train.length, val: job.val.length, test: testCount };
  const warnings = (["train", "val", "test"] as const)
    .filter((split) => sizes[split] < FEW[split])
    .map(
      (split) => `The dataset is small: ${split} has ${sizes[split]} items, and ${FEW[split]} or more would show more.`,
    );
  if (test_items < testCount || val_items < Math.min(FEW.val, sizes.val)) {
    const enough = Math.ceil((perRun.calls * Math.max(5 * testCount, 18 * FEW.val)) / 100) * 100;
    warnings.push(
      `The budget is small: at about ${perRun.calls} calls a run, it covers ${val_items} of ${sizes.val} val items and ` +
        `${test_items} of ${testCount} test items. About ${enough} calls would do.`,
    );
  }
  return {
    at_most: scaled(perRun, 1 / runShare),
    val_items,
    test_items,
    smallest_gain: canShow ? wins / test_items : null,
    likely_gain: canShow ? likely : null,
    warnings,
  };
}

function busiestRole(config: Job["live"]): RoleName {
  if (loops(config)) return config.cr.mode === "steps" ? "proposer" : "cot";
  return config.strategy === "direct" || config.strategy === "pal" ? config.strategy : "cot";
}

function typicalRun({ live, train, teacher }: Job, pricesOf: (model: string | null) => Prices | null): Spent {
  const role = busiestRole(live);
  const calls = typicalCalls(live) + (graderOf(live.task) ? 1 : 0);
  const config = live.roles[role];
  const input = mean(
    train.slice(0, 20).map(({ problem }) => {
      const fields = { problem: JSON.stringify(problem), assignment: "Propose." };
      return estimatePromptTokens(ROLES[role].render(config, { fields }));
    }),
  );
  const costs = [config.model, teacher ?? config.model].flatMap((model) => {
    const prices = pricesOf(model);
    return prices ? [(input * prices.input + TYPICAL_REPLY_TOKENS * prices.output) / 1e6] : [];
  });
  // The teacher makes about a tenth of the calls.
  const [own, taught = own] = costs;
  const cost_usd = own === undefined ? null : 0.9 * own + 0.1 * (taught ?? own);
  return scaled({ calls: 1, tokens: input + TYPICAL_REPLY_TOKENS, cost_usd }, calls);
}

export function showQuote({ at_most, val_items, test_items, smallest_gain, likely_gain, warnings }: Quote): string {
  const gain =
    smallest_gain === null || likely_gain === null
      ? "That is too few to show any gain in accuracy."
      : `The smallest gain they could show is ${Math.ceil(100 * smallest_gain)} points; one of ${Math.ceil(100 * likely_gain)} would usually be found.`;
  return [
    `It never passes its caps. Spent in full, they come to about ${showSpent({ ...at_most, calls: Math.round(at_most.calls) })}.`,
    `It expects to choose on ${val_items} val items and to test on ${test_items}. ${gain}`,
    ...warnings.map((warning) => `Warning: ${warning}`),
  ].join("\n");
}
