import { oneLine } from "../../../lib/text.ts";
import { type CheckResult, invalid, unknown, valid, type Work, withinWork } from "../../domain/checker.ts";
import { LETTERS } from "../../domain/choices.ts";
import { choiceIn } from "./choice.ts";
import { GRADING_STEPS, gradeWithin, MAX_REPLY_LENGTH } from "./index.ts";
import { statedAnswer } from "./stated.ts";

const LABELLED = /^(?:option )?[([]?([a-z])[)\].:] (.+)$/i;

/** Whether two answers pick the same of a problem's choices, each by its letter, its text or both. */
export function gradeOption(answer: string, expected: string, choices: readonly string[]): CheckResult {
  return withinWork(GRADING_STEPS, (work) => {
    const [given, wanted] = [answer, expected].map((text) => optionIn(work, text, choices));
    if (wanted === undefined) return unknown("The expected answer is none of the choices.");
    if (given === undefined) return unknown("The answer does not pick one of the choices.");
    return choices[given] === choices[wanted]
      ? valid(`Both choose (${LETTERS[wanted]}).`)
      : invalid(`The answer is (${LETTERS[given]}), not (${LETTERS[wanted]}).`);
  });
}

/** The index of the one choice that an answer picks. */
export function optionOf(answer: string, choices: readonly string[]): number | undefined {
  const result = withinWork(GRADING_STEPS, (work) => ({ ...valid(""), index: optionIn(work, answer, choices) }));
  return "index" in result ? result.index : undefined;
}

export function picksOption(answer: string, choices: readonly string[]): boolean {
  return optionOf(answer, choices) !== undefined;
}

/** The choice with exactly this text. Letter case counts only where it tells two choices apart. */
export function optionWithText(text: string, choices: readonly string[]): number | undefined {
  const stated = (each: string): string => (each.length > MAX_REPLY_LENGTH ? each : statedAnswer(each));
  for (const plain of [oneLine, stated, (each: string) => stated(each).toLowerCase()]) {
    const wanted = plain(text);
    const found = onlyOption(choices, (choice) => plain(choice) === wanted);
    if (found !== undefined) return found;
  }
  return undefined;
}

function optionIn(work: Work, answer: string, choices: readonly string[]): number | undefined {
  if (answer.length > MAX_REPLY_LENGTH) return optionWithText(answer, choices);
  const stated = statedAnswer(answer);
  const byLetter = (letter = ""): number | undefined => {
    const index = LETTERS.indexOf(letter.toUpperCase());
    return index >= 0 && index < choices.length ? index : undefined;
  };
  const byValue = (text: string): number | undefined =>
    optionWithText(text, choices) ??
    onlyOption(choices, (choice) => gradeWithin(work, text, choice).verdict === "valid");

  // The choices were shown with letters, so a bare capital is a letter even where it is also a choice's text.
  const exact = (/^[A-Z]$/.test(stated) ? byLetter(stated) : undefined) ?? optionWithText(answer, choices);
  if (exact !== undefined) return exact;
  // An option's own words, as in "(B) It is wrong", are no remark on its letter.
  const [, label, rest = ""] = LABELLED.exec(stated) ?? [];
  const repeats = label !== undefined && optionWithText(rest, choices) !== undefined;
  const picked = repeats ? { letter: label, text: rest } : choiceIn(stated);
  const lettered = byLetter(picked?.letter);
  if (lettered === undefined) return byValue(stated);
  const named = picked?.text ? byValue(picked.text) : undefined;
  return named === undefined || choices[named] === choices[lettered] ? lettered : undefined;
}

/** A choice that is listed twice counts once. */
function onlyOption(choices: readonly string[], fits: (choice: string) => boolean): number | undefined {
  const [only, ...others] = [...new Set(choices)].filter(fits);
  return only === undefined || others.length > 0 ? undefined : choices.indexOf(only);
}
