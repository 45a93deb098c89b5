import { canonicalJson, isJsonObject, tryParseJson } from "../../lib/json.ts";
import { clip, oneLine } from "../../lib/text.ts";
import { type CheckResult, invalid, valid } from "../domain/checker.ts";
import { LETTERS } from "../domain/choices.ts";
import type { Document } from "../domain/document.ts";
import type { Task } from "../domain/task.ts";
import { withDatesSettled } from "./answer/dates.ts";
import { gradeOption, picksOption } from "./answer/option.ts";
import { withoutStatedScale } from "./answer/scale.ts";
import { ruleIn } from "./rule.ts";

/** The task's grader, the settings that say which fields of a structured answer count, and the problem if it is known. */
export interface Grader {
  task: Pick<Task, "grade" | "choices" | "documentSet">;
  instance: { settings: unknown; problem?: unknown };
}

export function choicesOf({ task, instance: { problem } }: Grader): readonly string[] | undefined {
  return problem === undefined ? undefined : task.choices?.(problem);
}

/** Whether an answer meets an item's expected one, which may be text, JSON or a rule. */
export function gradeExpected(grader: Grader, answer: string, expected: unknown): CheckResult {
  const rule = ruleIn(expected);
  if (!rule) return gradeAnswer(grader, answer, typeof expected === "string" ? expected : canonicalJson(expected));
  if ("$contains" in rule) return gradeContains(answer, rule.$contains, (text) => text);
  if ("$icontains" in rule) return gradeContains(answer, rule.$icontains, (text) => text.toLowerCase());
  let closest = invalid("It is none of the accepted answers.");
  for (const alternative of rule.$any_of) {
    const result = gradeAnswer(grader, answer, alternative);
    if (result.verdict === "valid") return result;
    if (result.verdict === "unknown") closest = result;
  }
  return closest;
}

/** Whether an answer equals another. Where the problem has choices, a letter equals its text. */
export function gradeAnswer(grader: Grader, answer: string, expected: string): CheckResult {
  const { problem, settings } = grader.instance;
  const dated = (text: string): string => withDatesSettled(text, isJsonObject(problem) ? String(problem.text) : "");
  const byTask = (wanted: string): CheckResult => grader.task.grade(dated(answer), dated(wanted), settings);
  const choices = choicesOf(grader);
  if (!choices || !picksOption(expected, choices)) {
    const result = byTask(expected);
    return result.verdict === "valid" ? result : (gradeAsPrinted(grader, answer, expected) ?? result);
  }
  if (!isJsonObject(tryParseJson(answer))) return gradeOption(answer, expected, choices);
  // A structured answer holds its choice in the graded field.
  const result = byTask(expected);
  const text = choices[LETTERS.indexOf(expected)];
  return result.verdict === "valid" || text === undefined ? result : byTask(text);
}

/** Where the documents are "in millions", `12.6 million` is their `12.6`. Only one side may drop its scale. */
function gradeAsPrinted({ task, instance }: Grader, answer: string, expected: string): CheckResult | undefined {
  const { problem, settings } = instance;
  const documents = (): readonly Document[] =>
    problem ? (task.documentSet?.({ problem, settings }).documents ?? []) : [];
  const [given, wanted] = [withoutStatedScale(answer, documents), withoutStatedScale(expected, documents)];
  const result = (given === answer) === (wanted === expected) ? undefined : task.grade(given, wanted, settings);
  return result?.verdict === "valid" ? result : undefined;
}

function gradeContains(answer: string, sought: string, fold: (text: string) => string): CheckResult {
  const plain = (text: string): string => fold(oneLine(text.normalize("NFC")));
  const shown = JSON.stringify(clip(sought, 100));
  return plain(answer).includes(plain(sought)) ? valid(`It contains ${shown}.`) : invalid(`It lacks ${shown}.`);
}
