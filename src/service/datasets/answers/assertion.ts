import type { Rule } from "../../../engine/grading/rule.ts";
import { badFile, quoted } from "../files/row.ts";

const RUBRIC = "llm-rubric:";
const GRADED = /^\s*(equals|contains|icontains):(.*)$/s;
/** promptfoo's other assertions: a lower-case name with a colon, or a bare one such as `is-json`. */
const OTHER = /^\s*(?!https?:)([a-z][a-z\d-]*)(?:\([\d.]+\))?:|^\s*((?:not-)?(?:is|contains)-[a-z-]+)\s*$/;
const CODE = /^\s*(?:javascript|python|regex|not-i?contains|not-equals|i?contains-(?:any|all)|starts-with):/;

export const isRubric = (expected: unknown): boolean => typeof expected === "string" && expected.startsWith(RUBRIC);

/** What one of promptfoo's assertions expects. Undefined for any other text. */
export function readAssertion(text: string): string | Rule | undefined {
  if (isRubric(text.trim())) return text.trim() === RUBRIC ? refuseEmpty(RUBRIC) : text.trimStart();
  const [, type, rest = ""] = GRADED.exec(text) ?? [];
  if (type === undefined) return undefined;
  const value = rest.trim() || refuseEmpty(`${type}:`);
  if (type === "equals") return value;
  return type === "contains" ? { $contains: value } : { $icontains: value };
}

/** In promptfoo's own column every such prefix is an assertion. Elsewhere `note: 5` is an answer. */
export function assertGradable(text: string, column: string): void {
  if (!column.startsWith("__expected") && !CODE.test(text)) return;
  const [, named, bare] = OTHER.exec(text) ?? [];
  if (named === undefined && bare === undefined) return;
  throw badFile(
    `Nothing can grade the assertion ${quoted([named ?? bare ?? ""])}. Use equals:, contains:, icontains: or ` +
      "llm-rubric:. If it is the answer itself, write equals: before it.",
  );
}

function refuseEmpty(prefix: string): never {
  throw badFile(`Nothing follows ${quoted([prefix])}. Write what is expected after it.`);
}
