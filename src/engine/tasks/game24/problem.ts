import type { z } from "zod";
import { type Puzzle, puzzleSchema } from "../../checkers/game24/index.ts";
import { textOrObject } from "../text-or-object.ts";

export interface Game24Problem extends Puzzle {
  /** The caller's text, where it holds words that may add a condition. */
  unread?: { text: string; words: string[] };
}

const GAME_NAME = /\b(?:game of 24|24[- ](?:game|puzzle|points?)|game ?24)\b/g;
const TARGET =
  /(?:\b(?:makes?|making|gets?|reach(?:es)?|obtain|equals?|equaling|totals?|gives?|form|produce|results? in|evaluates? to|arrive at|target|goal|into)(?: (?:to|is|of|a|the|exactly|number|total|result|value))*|=|->|→)\s?:?\s?(-?\d+)/g;
const COUNT = /\b(two|three|four|five|six|[2-6])(?= (?:given |following )?(?:numbers|cards|digits|integers)\b)/g;
const COUNT_WORDS = ["two", "three", "four", "five", "six"];
const OPERATIONS = [
  /\+|\b(?:addition|plus)\b/g,
  /[-−–]|\b(?:subtraction|minus)\b/g,
  /[*×]|\bmultiplication\b/g,
  /[/÷]|\bdivision\b/g,
];
/** Phrases that only repeat the rules. Their words could add a condition anywhere else. */
const RULES =
  /\b(?:(?:exactly|only|just) once|once (?:and only once|only)|once|in any order|(?:only )?(?:the )?(?:four )?(?:basic|standard|usual) (?:arithmetic|math)?\s?(?:operat(?:ions|ors))?|(?:arithmetic|math(?:ematical)?) (?:operat(?:ions|ors)|expression)|(?:and|with|use|using) (?:parentheses|brackets))\b/g;
const HARMLESS = new Set(
  `a all an and are arithmetic can cards combine could digits do each every expression find following for from given
  have here how i input integers is it me must number numbers of operations operators play please puzzle s show solve
  that the them these this to use used uses using way we what which with write you`.split(/\s+/),
);

export const game24Problem: z.ZodType<Game24Problem> = textOrObject(readText, puzzleSchema);

function readText(text: string, refuse: (message: string) => never): Game24Problem {
  let rest = text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(GAME_NAME, " ");
  if (/\d\.\d|\d\/\d/.test(rest)) refuse("Give whole numbers only, as in 8 3 8 3.");

  const targets = new Set<number>();
  rest = rest.replace(TARGET, (_phrase, target: string) => {
    targets.add(Number(target));
    return " ; ";
  });
  if (targets.size > 1) refuse(`The text names several targets (${[...targets].join(", ")}). Send {numbers, target}.`);
  if (/(?<!\d)[-−]\d/.test(rest)) refuse("The numbers must not be negative.");

  const counts: number[] = [];
  rest = rest.replace(COUNT, (count: string) => {
    counts.push(Number(count) || COUNT_WORDS.indexOf(count) + 2);
    return " ";
  });
  const numbers = (rest.match(/\d+/g) ?? []).map(Number);
  const puzzle = puzzleSchema.safeParse({ numbers, target: [...targets][0] });
  if (!puzzle.success || counts.some((count) => count !== numbers.length)) {
    const found = numbers.length > 0 ? numbers.slice(0, 12).join(" ") : "none";
    refuse(`Give 2 to 6 whole numbers up to 1000000, as in "8 3 8 3" or "Make 10 from 1 2 3 4". Found: ${found}.`);
  }
  const words = unknownWords(rest);
  return words.length > 0 ? { ...puzzle.data, unread: { text, words } } : puzzle.data;
}

function unknownWords(text: string): string[] {
  let rest = text.replace(/(?<=\d)-(?=\d)/g, " ").replace(RULES, " ");
  // A list of operations is a condition unless it has all four.
  if (OPERATIONS.every((operation) => rest.search(operation) >= 0)) {
    rest = OPERATIONS.reduce((left, operation) => left.replace(operation, " @ "), rest);
    rest = rest.replace(/(?:\bonly )?[ (]*(?:@(?:[ ,]|\band\b|\bor\b)*){4}(?:parentheses|brackets)?/, " ");
  }
  // Numbers in two places may play two parts, as in "use 8 with 3" after the list.
  const lists = rest.match(/\d+(?:(?:[ ,;]|\band\b|\ban?\b)+\d+)*/g) ?? [];
  const words = rest.match(/\p{L}+|(?<=\d)!|[^\p{L}\d\s,.;:?!()[\]{}"'’]/gu) ?? [];
  return [...new Set([...words.filter((word) => !HARMLESS.has(word)), ...lists.slice(1)])];
}
