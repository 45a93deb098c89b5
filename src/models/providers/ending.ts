export type Ending = "complete" | "length" | "refused" | "tool_call" | "broken";

/** A gateway passes on the finish reason of the provider behind it, so every provider's words count everywhere. */
const WORDS: readonly (readonly [Ending, RegExp])[] = [
  ["length", /length|max_?\w*tokens?|tokens?_?limit|context_?window|truncat|^limit$/],
  [
    "refused",
    /filter|safety|refus|recitation|block|black_?list|prohibited|spii|sensitive|guardrail|moderat|policy|censor|toxic|escalation|^pup_|^language$/,
  ],
  ["tool_call", /tool|function_?call/],
  [
    "broken",
    /error|fail|abort|cancel|interrupt|time_?(?:out|limit)|insufficient|overload|malformed|incomplete|pause|repetition|missing|^other$/,
  ],
];

/** What a finish reason means. One that names no trouble, such as `stop` or `eos`, ends a whole reply. */
export function endingOf(reason: string): Ending {
  const name = reason.slice(0, 100).toLowerCase().replace(/[\s-]/g, "_");
  return WORDS.find(([, words]) => words.test(name))?.[0] ?? "complete";
}
