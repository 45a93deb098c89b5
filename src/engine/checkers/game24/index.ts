import { z } from "zod";
import { type Checker, type CheckResult, invalid, unknown, valid } from "../../domain/checker.ts";
import { evaluate } from "./expression.ts";
import { showState, toState } from "./moves.ts";

const COUNT = "Give 2 to 6 numbers.";
const NUMBER = "Each number must be a whole number from 0 to 1000000.";
const TARGET = "The target must be a whole number from -1000000000 to 1000000000.";

export const puzzleSchema = z.strictObject({
  numbers: z.array(z.int(NUMBER).min(0, NUMBER).max(1_000_000, NUMBER), COUNT).min(2, COUNT).max(6, COUNT),
  target: z.int(TARGET).min(-1_000_000_000, TARGET).max(1_000_000_000, TARGET).default(24),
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

/** Without a label, a full stop, or the marks of Markdown or LaTeX around all of it. */
function withoutDressing(expression: string): string {
  return expression
    .trim()
    .replace(/^answer: ?|\.$/gi, "")
    .replace(/^(\*\*|\$\$?|`)(.+)\1$|^\\[([](.+)\\[)\]]$|^\\boxed\{([^=]+=[^=]+)\}$/, "$2$3$4");
}

function check({ numbers, target, expression }: z.infer<typeof claim>): CheckResult {
  const evaluation = evaluate(withoutTarget(withoutDressing(expression), target));
  if ("fault" in evaluation) return evaluation.ambiguous ? unknown(evaluation.fault) : invalid(evaluation.fault);
  const given = showState(toState(numbers));
  const used = showState(evaluation.numbers);
  if (used !== given) return invalid(`It uses ${used}, but must use ${given}, each once.`);
  if (!evaluation.value.equals(target)) return invalid(`It equals ${evaluation.value.toFraction()}, not ${target}.`);
  return valid(`It uses ${given}, each once, and equals ${target}.`);
}
