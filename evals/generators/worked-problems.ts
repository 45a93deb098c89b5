import { type KnownCase, soundCases } from "../../src/verifier-scoring/cases.ts";
import { CHANGES, wordProblems } from "./word-problems.ts";

/** The steps of `count` generated word problems, which are sound by construction. */
export function workedProblems(count: number, seed: number): KnownCase[] {
  return wordProblems({ count, seed }).flatMap(({ problem }) => {
    let total = Number(/\d+/.exec(problem)?.[0]);
    const steps = [...problem.matchAll(/On day \d+, \w+ (\D+)(\d+)([^.]+)/g)].map(([, before, amount, after], day) => {
      const found = Object.entries(CHANGES).find(([, { words }]) => words === `${before}#${after}`);
      if (!found) throw new Error(`Day ${day + 1} cannot be read: ${problem}`);
      const [sign, { apply }] = found;
      const from = total;
      total = apply(from, Number(amount));
      const claim = `After day ${day + 1} there are ${from} ${sign} ${amount} = ${total}.`;
      return { claim, depends_on: day === 0 ? [] : [`s${day}`] };
    });
    return soundCases(problem, steps);
  });
}
