import { canonicalJson } from "../../../lib/json.ts";
import { LETTERS } from "../../domain/choices.ts";
import { optionOf, picksOption } from "../answer/option.ts";
import { choicesOf, type Grader, gradeAnswer } from "../grade-answer.ts";
import { ruleIn } from "../rule.ts";
import { needsModel } from "./needs-model.ts";

/** An item's expected answer as the grader's model should see it. Null where code's verdict on this answer stands. */
export function openExpected(grader: Grader, answer: string, expected: unknown): string | null {
  const rule = ruleIn(expected);
  if (rule && !("$any_of" in rule)) return null;
  const accepted = rule?.$any_of ?? [typeof expected === "string" ? expected : canonicalJson(expected)];
  const choices = choicesOf(grader) ?? [];
  const open = accepted.filter((wanted) =>
    picksOption(wanted, choices)
      ? !picksOption(answer, choices) && gradeAnswer(grader, answer, wanted).verdict === "unknown"
      : needsModel(answer, wanted, (given) => gradeAnswer(grader, given, wanted)),
  );
  const isPassed = (wanted: string): boolean =>
    !open.includes(wanted) && gradeAnswer(grader, answer, wanted).verdict === "valid";
  if (open.length === 0 || accepted.some(isPassed)) return null;
  const shown = accepted.map((wanted) => {
    const index = optionOf(wanted, choices);
    return index === undefined ? wanted : `(${LETTERS[index]}) ${choices[index]}`;
  });
  return shown.length > 1 ? ["Any one of these:", ...shown].join("\n- ") : shown.join("");
}
