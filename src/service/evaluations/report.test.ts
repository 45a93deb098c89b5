import * as fc from "fast-check";
import { expect, it } from "vitest";
import { Ledger } from "../../engine/runtime/ledger.ts";
import { wilsonInterval } from "../../stats/wilson.ts";
import type { Allowance } from "../db/tables/evaluations.ts";
import { addSpent, allow, NOTHING_SPENT, worstCaseOf } from "./budget.ts";
import { conclude } from "./conclusion.ts";
import { type Measured, reportArms } from "./report.ts";

const GRADES = { "1": "correct", "0": "wrong", e: "error", x: "error" } as const;

/** Each arm is a word for each item, and a letter for each repeat: `e` is its own error, and `x` an outage. */
function report(...arms: string[]) {
  const results = arms.flatMap((items, arm) =>
    items.split(" ").flatMap((repeats, position) =>
      [...repeats].map(
        (letter, repeat): Measured => ({
          arm,
          position,
          repeat,
          level: null,
          left_out: letter === "x",
          grader_spent: null,
          verification: "none",
          duration_ms: 1,
          verifier_accepted: 0,
          verifier_rejected: 0,
          grade: GRADES[letter as keyof typeof GRADES],
          usage: { ...new Ledger().usage, calls: 1, input_tokens: letter === "x" ? 0 : 100 * (arm + 1) },
        }),
      ),
    ),
  );
  const named = arms.map((_, index) => ({
    label: "ABC".charAt(index),
    program: "p",
    version: 1,
    strategy: "cot" as const,
  }));
  const reports = reportArms({ arms: named, repeats: arms[0]?.indexOf(" ") ?? 1 }, results);
  return { arms: reports, ...conclude({ status: "completed", stop_reason: null, done: 0, total: 0, arms: reports }) };
}

const [NONE, ALL] = ["0 0 0 0 0 0", "1 1 1 1 1 1"];
const WHERE = "where a run was not served or could not be graded.";

it.each([
  [[NONE, ALL], 1, "Use B: it is more accurate than A (100.0% against 0.0%), for 2.0 times the tokens."],
  [[ALL, NONE], 0, "Use A: at 100.0% it is more accurate than B (0.0%)."],
  [[NONE, ALL, NONE], null, "The data cannot tell B and C from A in accuracy on 6 items; A uses the fewest tokens."],
  [["e e e e e e", ALL], null, "The data cannot tell: an arm has no results, or errors in half of its runs or more."],
  [[`${ALL} ${ALL} 1`, `e e e e e e ${ALL} 1`], 0, "Use A: at 100.0% it is more accurate than B (53.8%)."],
  [
    [`${ALL} ${ALL} 1`, `x x x x x x ${ALL} 1`],
    null,
    `The data cannot tell B from A in accuracy on 7 items; A uses the fewest tokens. This leaves out 6 items, ${WHERE}`,
  ],
  [
    [`x 1 ${NONE}`, `0 x ${ALL}`],
    1,
    `Use B: it is more accurate than A (100.0% against 0.0%), for 2.0 times the tokens. This leaves out 2 items, ${WHERE}`,
  ],
  [
    [ALL, ALL, "x 1 1 1 1 1"],
    null,
    `The data cannot tell B and C from A in accuracy on 5 to 6 items; A uses the fewest tokens. This leaves out 1 item for C, ${WHERE}`,
  ],
  [
    ["x 1 1"],
    null,
    `A was 100.0% accurate on 2 items (34.2% to 100.0%); add an arm to compare it with. This leaves out 1 item, ${WHERE}`,
  ],
  [["x x", "x x"], null, "Nothing ran to a grade: every run failed or could not be graded. There is no result."],
])("concludes from %j", (arms, recommended_arm, conclusion) => {
  expect(report(...arms)).toMatchObject({ recommended_arm, conclusion });
});

it("takes the item as the unit, and pairs only finished items", () => {
  expect(report("0000 0000 1111 0000", "1111 1110 1111 1").arms[1]).toMatchObject({
    ...{ correct: 12, accuracy: 3.75 / 4, interval: wilsonInterval(3.75, 4), consistency: 2 / 3 },
    vs_baseline: { items: 3, wins: 2, losses: 0, p_value: 0.5 },
  });
});

it("finds no difference between arms that answer alike, wherever outages fall", async () => {
  const run = fc.tuple(fc.constantFrom("0", "1"), fc.boolean(), fc.boolean());
  const items = fc.array(fc.array(run, { minLength: 3, maxLength: 3 }), { minLength: 2, maxLength: 40 });
  const holds = (given: [string, boolean, boolean][][]): void => {
    const arms = [1, 2].map((arm) => given.map((runs) => runs.map((each) => (each[arm] ? "x" : each[0])).join("")));
    const { recommended_arm, arms: reports } = report(...arms.map((words) => words.join(" ")));
    const { wins, losses, items = 0, left_out = 0 } = reports[1]?.vs_baseline ?? {};
    expect([recommended_arm, wins, losses, items + left_out]).toEqual([null, 0, 0, given.length]);
  };
  await fc.assert(fc.property(items, holds), { seed: 7 });
});

it("never allows runs more than the budget has left", async () => {
  const allowance = fc.record({
    max_calls: fc.integer({ min: 1, max: 40 }),
    max_tokens: fc.integer({ min: 1, max: 400 }),
  });
  const holds = (budget: Allowance, wishes: Allowance[]): void => {
    const held: Allowance[] = [];
    for (const wanted of wishes) {
      const granted = allow(wanted, budget, NOTHING_SPENT, held);
      if (typeof granted !== "string") held.push(granted);
    }
    const { calls, tokens } = held.map(worstCaseOf).reduce(addSpent);
    expect([calls <= budget.max_calls, tokens <= budget.max_tokens]).toEqual([true, true]);
  };
  await fc.assert(fc.property(allowance, fc.array(allowance, { minLength: 1 }), holds), { seed: 7 });
});
