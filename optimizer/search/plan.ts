import type { ProgramConfig } from "../../src/engine/config.ts";

// Shares of the budget are from 0 to 1. The quote and the search both plan with these.

const GATE_MARGIN = 1.2;
const MAX_GATE_SHARE = 0.5;
const MAX_VAL_ITEMS = 300;
export const MIN_VAL_ITEMS = 4;

/** Kept back for the gate. Where that is too little for all of `test`, the gate sees a random part of it. */
export function gateShare(testCount: number, pairShare: number): number {
  return Math.min(MAX_GATE_SHARE, GATE_MARGIN * testCount * pairShare);
}

/** Enough for about nine scorings; on a small budget fewer, so that each still has some items. */
export function valCount(available: number, searchShare: number, runShare: number): number {
  const runs = searchShare / runShare;
  const wanted = Math.floor(Math.max(runs / 9, Math.min(20, runs / 4), MIN_VAL_ITEMS));
  return Math.min(available, MAX_VAL_ITEMS, wanted);
}

export function loops({ strategy }: ProgramConfig): boolean {
  return strategy === "cr" || strategy === "auto";
}

/** The calls in a run: a guess, until some are measured. */
export function typicalCalls({ strategy, cr, cot_sc }: ProgramConfig): number {
  const inLoop = cr.mode === "steps" ? { cr: 8, auto: 5 } : { cr: 3, auto: 2.5 };
  return { direct: 1, cot: 1, pal: 1.3, "cot-sc": cot_sc.samples, ...inLoop }[strategy];
}
