import { z } from "zod";
import { type Checker, type CheckResult, invalid, unknown, valid } from "../../core/checker.ts";
import { evaluate } from "./expression.ts";
import { showState, toState } from "./moves.ts";

export const puzzleSchema = z.strictObject({
  numbers: z.array(z.int().min(0).max(1_000_000)).min(2).max(6),
  target: z.int().min(-1_000_000_000).max(1_000_000_000).default(24),
});
export type Puzzle = z.infer<typeof puzzleSchema>;

const claim = puzzleSchema.extend({ expression: z.string() });

/** Whether an expression uses each number once and equals the target. */
export const game24Checker = { claim, check } satisfies Checker<z.infer<typeof claim>>;

/** The expression without a `= 24` on either side. Any other equals sign stays, and is refused. */
export function withoutTarget(expression: string, target: number): string {
  const sides = expression.split("=").map((side) => side.trim());
  const targetAt = sides.length === 2 ? sides.lastIndexOf(String(target)) : -1;
  return targetAt < 0 ? expression.trim() : (sides[1 - targetAt] ?? "");
}

function check({ numbers, target, expression }: z.infer<typeof claim>): CheckResult {
  const evaluation = evaluate(withoutTarget(expression, target));
  if ("fault" in evaluation) return evaluation.ambiguous ? unknown(evaluation.fault) : invalid(evaluation.fault);
  const given = showState(toState(numbers));
  const used = showState(evaluation.numbers);
  if (used !== given) return invalid(`It uses ${used}, but must use ${given}, each once.`);
  if (!evaluation.value.equals(target)) return invalid(`It equals ${evaluation.value.toFraction()}, not ${target}.`);
  return valid(`It uses ${given}, each once, and equals ${target}.`);
}
