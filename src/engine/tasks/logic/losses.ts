import { namesIn, partsOf } from "../../checkers/logic/formula.ts";
import { relate } from "../../checkers/logic/index.ts";
import { conjunctsOf, constantsIn, distinctnessFacts, type Formulas, numberFacts } from "./background.ts";
import { readLayout } from "./layout.ts";

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const NUMBER = new RegExp(
  String.raw`\d+(?:[.,]\d+)*|\b(?:${NUMBER_WORDS.filter((word) => word !== "one").join("|")}|(?:twen|thir|for|four|fif|six|seven|eigh|nine)(?:ty|teen)|hundred|thousand|million|dozen)\b`,
  "g",
);
const COMPARES = [
  "than|before|after|above|below|between|over|under|behind|exceeds?|up to|at (?:least|most)|(?:min|max)imum",
  "or (?:more|less|fewer|older|younger|higher|lower|later|earlier|greater|longer|shorter)",
  "(?:left|right|north|south|east|west|ahead) of",
].join("|");
/** With the word on each side, so that a comparison which is only repeated counts once. */
const COMPARISON = new RegExp(
  String.raw`(?:\b\w+ )?(?:\b(?:${COMPARES})\b|[≤≥]|(?<= )[<>]=?(?= ))(?=(?: (?:the|an?))?( \W?\w+)?)`,
  "g",
);
const ARITHMETIC =
  /\b(?:sum|total|twice|half|times|plus|minus|divisible|multiple|prime|odd|(?:is|an|every|all) even)\b/;

/**
 * What a translation may have lost of the problem's words, or null. A loss can remove a proof but cannot make one, so it
 * matters only where the formulas leave the conclusion open.
 */
export function lossIn(text: string, formulas: Formulas): string | null {
  const layout = readLayout(
    text.replace(/^(?:Premises as formulas:(?:\n(?!Conclusion).*)*|Conclusion as a formula:.*)$/gm, ""),
  );
  const items = layout?.premises ?? [];
  // A line break or a semicolon may cut one sentence into several items.
  const premiseCount = items.filter((item) => /[.!?]$/.test(item)).length || (text.includes(";") ? 0 : items.length);
  if (formulas.premises.flatMap(conjunctsOf).length < premiseCount) return "it has fewer premises than the problem";

  const dropped = droppedName(items, formulas);
  if (dropped) return `the problem's premises speak of ${dropped}, and its premises do not`;
  const twins = twinPredicates(formulas);
  if (twins) return `it takes ${twins} for unrelated predicates`;

  const words = (layout ? [...layout.premises, ...layout.conclusions].join("\n") : text).toLowerCase();
  const conclusion = layout?.conclusions.join("\n").toLowerCase() ?? words;
  if (needsOrderOrArithmetic(words, conclusion, formulas)) {
    return "the problem counts or compares, and formulas do not carry the laws of order and arithmetic";
  }

  const allDistinct = distinctnessFacts(constantsIn(formulas), formulas);
  if (allDistinct.length === 0) return null;
  const { relation } = relate([...formulas.premises, ...numberFacts(formulas), ...allDistinct], formulas.claim);
  return relation === "independent" ? null : "that may depend on whether two of its names are one thing";
}

/** A name of the conclusion that the premises have in words, and not in formulas. */
function droppedName(premises: readonly string[], formulas: Formulas): string | undefined {
  const capitalized = new Set(
    premises
      .join(" ")
      .match(/\p{Lu}\p{L}+/gu)
      ?.map((word) => word.toLowerCase()),
  );
  const kept = new Set(formulas.premises.flatMap(namesIn).map(({ name }) => name.toLowerCase()));
  return constantsIn(formulas).find((name) => !kept.has(name.toLowerCase()) && capitalized.has(name.toLowerCase()));
}

/** Two predicates that are forms of one word, such as `Purr` and `Purrs`, `Cat` and `IsCat`, or `Old` and `NotOld`. */
function twinPredicates({ premises, claim }: Formulas): string | undefined {
  const predicates = partsOf([...premises, claim]).flatMap((part) => (part.kind === "atom" ? part.predicate : []));
  const wordOf = (name: string): string => name.replace(/^(?:Is|Not|IsNot)(?=[A-Z])|(?<=..[^s])s$/g, "");
  const forms = Map.groupBy(new Set(predicates.toSorted()), wordOf);
  return [...forms.values()].find((names) => names.length > 1)?.join(" and ");
}

function needsOrderOrArithmetic(words: string, conclusion: string, formulas: Formulas): boolean {
  const numbers = numbersIn(words);
  const comparisons = new Set([...words.matchAll(COMPARISON)].map((match) => match.join())).size;
  // Two comparisons may chain, as "taller than" does.
  if (comparisons > 1 || (numbers.length > 0 && ARITHMETIC.test(words))) return true;
  if (numbers.length < 2) return false;
  // That Ann is 30 rules out that she is 25, but no formula says that she has only one age.
  if (numbersIn(conclusion).length > 0) return true;
  const constants = constantsIn(formulas);
  const isCompared = numberFacts(formulas).length > 0 && numbers.every((number) => constants.includes(number));
  return comparisons === 1 && !isCompared;
}

function numbersIn(words: string): string[] {
  const inDigits = (number: string): string =>
    NUMBER_WORDS.includes(number) ? String(NUMBER_WORDS.indexOf(number)) : number.replaceAll(",", "");
  return [...new Set(words.match(NUMBER)?.map(inDigits))];
}
