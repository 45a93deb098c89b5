import { clip } from "../../src/lib/text.ts";
import { percent } from "../../src/service/evaluations/conclusion.ts";
import type { OUTCOMES } from "../../src/service/optimizations/schemas.ts";
import { mcNemar, SIGNIFICANCE } from "../../src/stats/paired.ts";
import type { VerifierCheck } from "../search/planted-errors.ts";
import type { Search } from "../search/search.ts";
import type { Comparison } from "../workbench.ts";

export type Outcome = (typeof OUTCOMES)[number];

export interface Evidence extends Comparison {
  /** In accuracy, on the paired items. */
  difference: number;
  p_value: number;
  /** The candidate's dollars for a run, or tokens where there are no prices, over the live version's. */
  cost_ratio: number;
  /** It is shown to be less than 5 points worse. */
  non_inferior: boolean;
  /** What an `improved` rests on. */
  basis: "accuracy" | "cost" | null;
}

export interface Verdict {
  outcome: Outcome;
  reason: string;
  gate: Evidence | null;
  /** Null where the Verifier is unchanged. */
  verifier: VerifierCheck | null;
}

const MARGIN = 0.05;
const CLEARLY_CHEAPER = 0.8;
const Z_ONE_SIDED_95 = 1.6449;

export async function gate(search: Search): Promise<Verdict> {
  const { best, live } = search;
  if (best === live) return { outcome: "no_improvement", reason: whyNoWinner(search), gate: null, verifier: null };
  const verifier = search.changesVerifier(best.config) ? await search.checkVerifier(best.config, best.runs) : null;
  if (verifier && !verifier.passed) {
    const reason =
      `The winner's Verifier accepted ${verifier.accepted_by_candidate} of ${verifier.planted_errors} planted errors, ` +
      `and the live one ${verifier.accepted_by_live}. It was not stored.`;
    return { outcome: "no_improvement", reason, gate: null, verifier };
  }
  return { ...judge(await search.workbench.gate(best.config)), verifier };
}

export function judge(comparison: Comparison): Omit<Verdict, "verifier"> {
  const { items, left_out, wins, losses, live, candidate } = comparison;
  const difference = (wins - losses) / Math.max(1, items);
  const p_value = mcNemar(wins, losses);
  const [paid, payable] = [live.per_run, candidate.per_run];
  const cost_ratio =
    paid.cost_usd && payable.cost_usd !== null ? payable.cost_usd / paid.cost_usd : payable.tokens / (paid.tokens || 1);
  const non_inferior = isNonInferior(comparison);
  const verdict = (outcome: Outcome, basis: Evidence["basis"], reason: string): Omit<Verdict, "verifier"> => ({
    outcome,
    reason,
    gate: { ...comparison, difference, p_value, cost_ratio, non_inferior, basis },
  });
  // As in an evaluation's conclusion, what is left of a test that lost half of its items is no fair sample.
  if (left_out > 0 && left_out >= items) {
    const lost = `${left_out} of ${items + left_out} test items were not served or could not be graded`;
    return verdict("inconclusive", null, `It won on val, but ${lost}.`);
  }
  if (items === 0) return verdict("inconclusive", null, "It won on val, but the budget covered no test item.");

  const without = left_out > 0 ? `, leaving out ${left_out} that were not served or could not be graded` : "";
  const record = `it won ${wins} and lost ${losses} of ${items} test items (p = ${Number(p_value.toPrecision(2))})${without}`;
  const saving = `It costs ${percent(1 - cost_ratio)} less`;
  const isCheaper = cost_ratio <= CLEARLY_CHEAPER && candidate.accuracy > 0;
  if (difference > 0 && p_value <= SIGNIFICANCE)
    return verdict("improved", "accuracy", `It is more accurate: ${record}.`);
  if (isCheaper && non_inferior)
    return verdict("improved", "cost", `${saving} and is less than 5 points worse: ${record}.`);
  if (difference > 0)
    return verdict("inconclusive", null, `It looks more accurate, on too few items to tell: ${record}.`);
  if (isCheaper && difference > -MARGIN) {
    return verdict("inconclusive", null, `${saving}, but the items are too few to rule out 5 points worse: ${record}.`);
  }
  return verdict("no_improvement", null, `It won on val, but not on test: ${record}.`);
}

/** Tango's score test for paired proportions, which holds its level where few items differ. */
function isNonInferior({ items, wins, losses }: Comparison): boolean {
  const linear = (2 * items + wins - losses) * MARGIN - wins - losses;
  const constant = -wins * MARGIN * (1 - MARGIN);
  const winRate = (Math.sqrt(linear ** 2 - 8 * items * constant) - linear) / (4 * items);
  const deviation = Math.sqrt(items * (2 * winRate + MARGIN * (1 - MARGIN)));
  return (wins - losses + items * MARGIN) / deviation > Z_ONE_SIDED_95;
}

function whyNoWinner({ live: { runs }, budget, challengeShare, limit, challenges }: Search): string {
  const [first] = runs;
  if (first && runs.every(({ ungraded }) => ungraded)) {
    return `None of ${runs.length} val items could be graded. ${clip(first.reason, 300)}`;
  }
  if (first && runs.every(({ correct }) => !correct)) {
    const unread = runs.filter(({ result }) => result.error);
    const how =
      unread.length > runs.length / 2
        ? `${unread.length} runs failed, such as with ${unread[0]?.reason}`
        : `For example, it answered ${clip(JSON.stringify(first.result.answer), 100)}. ${clip(first.reason, 300)}`;
    return `The model got none of ${runs.length} val items right, and no change helped. ${how}`;
  }
  if (challenges === 0 && budget.used + challengeShare > limit) return "The budget was too small to try any candidate.";
  return "No candidate beat the live version on val, so test was not used.";
}
