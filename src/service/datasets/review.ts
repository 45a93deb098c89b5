import type { Task } from "../../engine/domain/task.ts";
import { choicesOf, gradeExpected } from "../../engine/grading/grade-answer.ts";
import { isProse } from "../../engine/grading/prose.ts";
import { eitherMatches } from "../../engine/grading/same-answer.ts";
import { canonicalJson, sha256Hex } from "../../lib/json.ts";
import { oneLine } from "../../lib/text.ts";
import { isRubric } from "./answers/assertion.ts";
import { textsOf } from "./answers/written.ts";
import type { PreparedItem } from "./prepare.ts";
import type { Note } from "./row-notes.ts";

/** A longer answer is remembered by its hash, so that memory never holds a file's answers. */
const SHORT_ANSWER = 24;
const NEEDS_GRADER = "Evaluate it with a version that sets task.grader.";

/** 48 bits, which fit a number. */
const hashOf = (text: string): number => Number.parseInt(sha256Hex(text).slice(0, 12), 16);

/** Looks at each item of a file for what would spoil an evaluation. */
export function itemReviewer(task: Task): (item: PreparedItem, note: Note) => void {
  const answers = new Map<number, string | number>();
  return (item, note) => {
    const expected: unknown = JSON.parse(item.expected);
    if (expected === null || task.rows?.gradedByCheck) return;
    const grader = { task, instance: { problem: item.read, settings: undefined } };
    const texts = choicesOf(grader) ? [] : textsOf(expected);
    if (isRubric(expected)) note(`Only a model can grade by a rubric. ${NEEDS_GRADER}`);
    else if (texts.length > 0) {
      const results = texts.map((text) => gradeExpected(grader, text, text));
      if (results.every(({ verdict }) => verdict !== "valid")) {
        note(`Nothing can grade it under this task. ${results[0]?.reason} Correct it, or use the task general.`);
      } else if (texts.every((text) => isProse(grader, text))) {
        note(`The expected answer is prose, which code can only compare word for word. ${NEEDS_GRADER}`);
      }
    }

    const key = hashOf(
      JSON.stringify(item.read, (_key, value) => (typeof value === "string" ? oneLine(value) : value)),
    );
    const answer = item.expected.length <= SHORT_ANSWER ? item.expected : hashOf(canonicalJson(expected));
    const earlier = answers.get(key) ?? answer;
    answers.set(key, earlier);
    if (earlier === answer) return;
    const [before] = typeof earlier === "string" ? textsOf(JSON.parse(earlier)) : [];
    if (before === undefined || typeof expected !== "string" || !eitherMatches(grader, before, expected)) {
      note("An earlier row has the same problem and a different answer. A part of the problem may have been left out.");
    }
  };
}
