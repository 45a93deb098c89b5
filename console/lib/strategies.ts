import type { Run } from "../../client/index.ts";

/** Those that the console offers by name. Any other can be run as a program's own. */
const STRATEGIES: Partial<Record<Run["strategy"], string>> = {
  cr: "cr: checked reasoning",
  auto: "auto: cheap answers first",
  cot: "cot: chain of thought",
  "cot-sc": "cot-sc: vote on samples",
  pal: "pal: write a program",
  direct: "direct: answer only",
};

export const STRATEGY_OPTIONS = [
  ...Object.entries(STRATEGIES).map(([value, label]) => ({ value, label })),
  { value: "", label: "The program's own" },
];
