import { z } from "zod";
import { tryParseJson } from "../../lib/json.ts";

export const MAX_ALTERNATIVES = 200;

const sought = z.string().min(1);

/** An expected answer that is a rule. The `$` keeps it apart from the fields of a structured answer. */
const ruleSchema = z.union([
  z.strictObject({ $contains: sought }),
  z.strictObject({ $icontains: sought }),
  z.strictObject({ $any_of: z.array(sought).min(1).max(MAX_ALTERNATIVES) }),
]);
export type Rule = z.infer<typeof ruleSchema>;

/** The rule that an expected answer is, as an object or as its JSON. */
export function ruleIn(expected: unknown): Rule | undefined {
  const value = typeof expected === "string" && /^\{\s*"\$/.test(expected) ? tryParseJson(expected) : expected;
  return typeof value === "object" && value !== null ? ruleSchema.safeParse(value).data : undefined;
}
