import { measureOf } from "../../checkers/notation/units.ts";

/** Each line is an axis. Its sides are parted by `;`, and each side's first word names it. */
const AXES = [
  "gain profit earn make made win won receive get got surplus credit;loss lose lost pay paid spend spent cost owe deficit debt debit",
  "more increase rise rose risen grow grew grown growth up higher greater larger bigger above over extra additional;less fewer decrease fall fell fallen drop dropped decline reduce reduction shrink shrank down lower smaller below under",
  "before earlier early ago;after later late",
  "north northward;south southward;east eastward;west westward;northeast;northwest;southeast;southwest",
  "left;right",
  "forward ahead;backward behind",
  "clockwise;counterclockwise anticlockwise",
  "each apiece;total altogether",
  "faster;slower",
  "older;younger",
  "longer taller;shorter",
];

const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Words that say nothing of a number, and may stand between it and the words that do. */
const FILLERS = wordSet(`a an the of by about around approximately approx roughly nearly exactly just only total net sum
  overall altogether combined final result answer value amount number price unit units left remain remains remaining`);

/** Words that end the phrase which a number stands in. */
const FUNCTION_WORDS = wordSet(`is are was were be been being has have had do does did will would can could should must
  need needs needed take takes took give gives gave equal equals require requires i we you he she it they his her its their
  our my your him them this that these those there which who what when where while in on at to for from with within without
  into as than during after before per each every all both and but so then therefore thus hence finally now still also if
  because since`);

function stem(word: string): string {
  return word.replace(/(?<=...)(?:ing|ed|es|e|(?<!s)s)$/, "").replace(/y$/, "i");
}

const DIRECTIONS = new Map(
  AXES.flatMap((line, axis) =>
    line
      .split(";")
      .flatMap((side) => side.split(" ").map((word, _, [name = ""]) => [stem(word), { axis, name }] as const)),
  ),
);

export function isFiller(word: string): boolean {
  return FILLERS.has(word.toLowerCase());
}

export function isFunctionWord(word: string): boolean {
  return FUNCTION_WORDS.has(word.toLowerCase());
}

/** One term for all the forms and synonyms of a word: `km` for "kilometres", and `loss` for "loses". */
export function termOf(word: string): string {
  const root = stem(word.toLowerCase());
  return measureOf(word) ?? DIRECTIONS.get(root)?.name ?? root;
}

/** For each axis, the sides of it that the words name. */
export function directionsIn(words: readonly string[]): string[][] {
  const found = words.flatMap((word) => DIRECTIONS.get(stem(word.toLowerCase())) ?? []);
  return AXES.map((_, axis) => found.filter((each) => each.axis === axis).map(({ name }) => name));
}
