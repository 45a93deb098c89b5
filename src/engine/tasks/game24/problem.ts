import type { z } from "zod";
import { clip, oneLine } from "../../../lib/text.ts";
import { type Puzzle, puzzleSchema } from "../../checkers/game24/index.ts";
import { textOrObject } from "../../domain/text-or-object.ts";
import { NUMBERS_MARK, TARGET_MARK, unknownWords } from "./conditions.ts";

export interface Game24Problem extends Puzzle {
  /** The caller's text, where it holds words that may add a condition. */
  unread?: { text: string; words: string[] };
}

type Refuse = (message: string) => never;

const MAX_TEXT_LENGTH = 2_000;
const GAME_NAME = /\b(?:the |this )?(?:game of 24|(?<!\d[ ,]+)24[- ](?:game|puzzle)|game ?24)\b/g;
const TARGET =
  /(?:\b(?:makes?|making|gets?|reach(?:es)?|obtain|equals?|equaling|gives?|form|produce|results? in|evaluates? to|arrive at|target|goal|into)(?: (?:to|is|of|a|the|exactly|number|total|result|value))*|=|->|→) ?:? ?(-?\d+)(?!\d|[ ,]+\d)|^(\d+)(?= (?:from|using) )/g;
const COUNT =
  /\b(two|three|four|five|six|(?<!\d[ ,]+)[2-6]) (?=(?:given |following )?(?:numbers|cards|digits|integers)\b)/g;
const COUNT_WORDS = ["two", "three", "four", "five", "six"];
/** Two numbers around a hyphen are a range or a difference, so only more make a list. */
const LIST = /\d+(?:-\d+){2,}|(?:\ban? (?=\d+,? (?:and )?an? \d))?\d+(?:[ ,;]+(?:and (?:an? )?|(?<=, )an? )?\d+)*/g;

export const game24Problem: z.ZodType<Game24Problem> = textOrObject(readText, puzzleSchema);

function readText(text: string, refuse: Refuse): Game24Problem {
  if (text.length > MAX_TEXT_LENGTH) refuse(`A puzzle's text can have at most ${MAX_TEXT_LENGTH} characters.`);
  // Normalizing would turn 4² into 42.
  if (/\p{No}/u.test(text)) refuse("Give whole numbers only, as in 8 3 8 3.");
  let rest = oneLine(text.normalize("NFKC").toLowerCase()).replace(GAME_NAME, "the game");
  if (/(?<![\p{L}.])\.\d|\d ?\/ ?\d/u.test(rest)) refuse("Give whole numbers only, as in 8 3 8 3.");

  const targets = new Set<number>();
  rest = rest.replace(TARGET, (_phrase, named?: string, leading?: string) => {
    const target = Number(named ?? leading);
    targets.add(target);
    // "Make 24!" is an exclamation, but "make 4!" may be a factorial.
    return ` ${TARGET_MARK}${target === 24 ? " " : ""}`;
  });
  if (targets.size > 1) refuse("The text names several targets. Send {numbers, target}.");
  if (/(?<!\d)[-−]\d/.test(rest)) refuse("The numbers must not be negative.");

  const lists = rest.replace(COUNT, "").match(LIST) ?? [];
  const list = lists.reduce(
    (longest, each) => (numbersIn(each).length > numbersIn(longest).length ? each : longest),
    "",
  );
  if (lists.some(hasAmbiguousComma)) {
    refuse("A comma could be part of a number here. Write 1000 for 1,000, and separate all the numbers in one way.");
  }
  const numbers = numbersIn(numbersIn(list).length > 1 ? list : lists.join(" "));
  const puzzle = puzzleSchema.safeParse({ numbers, target: [...targets][0] });
  if (!puzzle.success) {
    const found = clip(lists.join(" "), 60) || "none";
    refuse(`${puzzle.error.issues[0]?.message} Write "8 3 8 3" or "Make 10 from 1 2 3 4". Numbers found: ${found}.`);
  }

  rest = rest.replace(COUNT, (phrase, count: string) =>
    (Number(count) || COUNT_WORDS.indexOf(count) + 2) === numbers.length ? "" : phrase,
  );
  // "Make 1 2 3 4" may have its target among its numbers.
  const doubts = targets.size === 0 && /\bmake\b/.test(rest) ? ["make"] : [];
  const words = [...doubts, ...unknownWords(rest.replace(list, ` ${NUMBERS_MARK}`), numbers)];
  return words.length > 0 ? { ...puzzle.data, unread: { text, words } } : puzzle.data;
}

function numbersIn(list: string): number[] {
  return (list.match(/\d+/g) ?? []).map(Number);
}

/** As in `1,000 5 2` or `1,5 4 4`: a bare comma beside other separators, or before a zero. */
function hasAmbiguousComma(list: string): boolean {
  const isMixed = /\d,\d/.test(list) && /\d[,;]? \d|;/.test(list);
  return isMixed || /\d[, ]0\d/.test(list);
}
