import { auto } from "./auto/cascade.ts";
import type { Strategy } from "./context.ts";
import { cotSc } from "./cot-sc/index.ts";
import { cr } from "./cr/solve.ts";
import { pal } from "./pal/solve.ts";
import { cot, direct } from "./shared/single-call.ts";

export const STRATEGIES = { direct, cot, "cot-sc": cotSc, pal, cr, auto } satisfies Record<string, Strategy>;
export type StrategyName = keyof typeof STRATEGIES;
export const STRATEGY_NAMES = Object.keys(STRATEGIES) as [StrategyName, ...StrategyName[]];
