/**
 * Finds what a puzzle's text says beyond the usual rules. Whole phrases are known, never single words: "use", "each",
 * "once" and "operation" all belong to the rules, and "use each operation once" is another puzzle.
 */

/** What stand in the text for the parts that were read. Normalizing a text removes both. */
export const NUMBERS_MARK = "＃";
export const TARGET_MARK = "＝";

const OPERATIONS = [
  /\+|\b(?:addition|plus)\b/g,
  /[-−–]|\b(?:subtraction|minus)\b/g,
  /[*×]|\bmultiplication\b/g,
  /[/÷]|\bdivision\b/g,
];
const OPERATION_MARK = "＠";

const USE = "(?:(?:you )?(?:must |can |may )?use|using|with)";
const ONCE =
  "(?: (?:must be used |is used |used )?(?:(?:exactly|only|just) once|once(?: and only once| only)?)(?: each(?! (?:of|number|card|integer|digit)))?)";
const BRACKETS = "(?:parentheses|brackets)";
const OPERATORS = "(?:operations|operators)";

const ASKING = [
  "please|(?:can|could) (?:you|i|we)|how (?:(?:do|can|could|would) (?:i|you|we)|to)|is it possible to|is there a way to",
  "(?:show|tell) me|help me|(?:find|write|give me) (?:a way|an? (?:arithmetic |math |mathematical )?expression)",
  "(?:solve|play|let s play)(?: the game|(?: the| this)? puzzle| this)?(?: for)?|(?:in |for )?the game|puzzle|in any order",
];
const ALL_OPERATIONS = [
  `(?:${USE} )?(?:only )?(?:the )?(?:four )?(?:(?:basic|standard|usual) )?(?:(?:arithmetic|math|mathematical) )?${OPERATORS}(?: ${OPERATION_MARK})?`,
  `(?:${USE} )?(?:only )?(?:(?:basic|standard) )?arithmetic|(?:${USE} )?(?:only )?${OPERATION_MARK}`,
].map((phrase) => `(?:${phrase})(?: (?:and |with )?${BRACKETS})?`);

function knownPhrases(numbers: readonly number[], namesOperations: boolean): RegExp {
  // The digits of 12 are other numbers than 12.
  const noun = `(?:number|card|integer${numbers.every((number) => number < 10) ? "|digit" : ""})`;
  const group = `(?:all (?:of )?)?(?:the |these |my )?(?:following |given )?${noun}s`;
  // Beside operations, "each" and "them" could mean those.
  const pronouns = namesOperations ? "" : `|(?:each|all) of them|them(?: all)?|each(?: one)?(?=${ONCE})`;
  const numbersInWords = `(?:(?:each of )?${group}(?! from)|(?:each|every) ${noun}${pronouns})`;
  const lead = `(?:${USE}|from|out of|given|combine|turn|make|(?:i|you|we) have|you are given|here are|input)`;
  const phrases = [
    `(?:${lead} )?(?:(?:each of |all of )?(?:${group}(?: are)? )?${NUMBERS_MARK}|${numbersInWords})${ONCE}?`,
    ...ALL_OPERATIONS,
    ...ASKING,
    `(?:(?:to|that|which|the) )?${TARGET_MARK}|and`,
  ];
  return new RegExp(`(?<!\\S)(?:${phrases.join("|")})(?!\\S)`, "g");
}

/** The words and signs that no known phrase accounts for. `text` is in lower case, with its marks in place. */
export function unknownWords(text: string, numbers: readonly number[]): string[] {
  const words = markOperations(text).match(/\p{L}+|\d+|\.{2,}|!(?= *＝)|(?<=[＃＝])!|[^\s,.;:?!()[\]{}"'’]/gu) ?? [];
  const sentence = words.join(" ");
  const namesOperations = /＠|operat/.test(sentence);
  return [...new Set(sentence.replace(knownPhrases(numbers, namesOperations), "").match(/[^\s＃＝＠]+/g))];
}

/** A list of operations is a condition unless it has all four, together. */
function markOperations(text: string): string {
  const one = `(?:${OPERATIONS.map(({ source }) => source).join("|")})`;
  return text.replace(new RegExp(`${one}(?:[ ,]*(?:(?:and|or) )?${one}){3}`, "g"), (list) =>
    OPERATIONS.every((operation) => list.search(operation) >= 0) ? ` ${OPERATION_MARK} ` : list,
  );
}
