import type { Strategy } from "../core/context.ts";
import { auto } from "./auto/index.ts";
import { cotSc } from "./cot-sc.ts";
import { cr } from "./cr/index.ts";
import { pal } from "./pal.ts";
import { cot, direct } from "./single-call.ts";

export const STRATEGIES = { direct, cot, "cot-sc": cotSc, pal, cr, auto } satisfies Record<string, Strategy>;
export type StrategyName = keyof typeof STRATEGIES;
export const STRATEGY_NAMES = Object.keys(STRATEGIES) as [StrategyName, ...StrategyName[]];
