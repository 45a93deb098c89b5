import { auto } from "./auto/index.ts";
import { cot } from "./cot/index.ts";
import { cotSc } from "./cot-sc/index.ts";
import { cr } from "./cr/index.ts";
import { direct } from "./direct/index.ts";
import { pal } from "./pal/index.ts";

/** Every strategy. A version's config lists their roles and settings in this order. */
export const STRATEGIES = [cr, cot, direct, cotSc, pal, auto];
