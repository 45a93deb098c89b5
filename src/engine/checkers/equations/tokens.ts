import { withoutMarkup } from "../notation/markup.ts";
import { isWord } from "../notation/words.ts";

/** `odd` is what could be part of an equation but is not understood, such as `3:30`. */
type Kind = "number" | "symbol" | "operator" | "open" | "close" | "relation" | "word" | "stop" | "odd";

export interface Token {
  kind: Kind;
  text: string;
  /** Whether a space came before it. */
  spaced: boolean;
}

const NUMBER = String.raw`[$€£]?(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<!\w)\.\d+)[$€£¢]?`;
const TOKEN = new RegExp(
  String.raw`\d+(?::\d+)+|${NUMBER}|\\[a-zA-Z]+|[A-Za-zÀ-ÖØ-öø-ž]+(?:['’][a-z]+)?|[<>=]=|(?<![\d)])!=|[-=]>|\S`,
  "gu",
);
/** The edges of a displayed formula, which keep it apart from the next. */
const DISPLAY = /\$\$|\\[[\]]/g;
/** The "of" in "20% of 50". */
export const OF = "∗";
const KINDS: [Kind, RegExp][] = [
  ["number", new RegExp(`^${NUMBER}$`)],
  ["relation", /^(?:[=<>≤≥≠]|[<>!=]=|\\(?:leq?|geq?|neq?|lt|gt))$/],
  ["operator", /^(?:[-+*/^×÷·⋅∗_]|\\(?:times|cdot|div))$/],
  ["stop", /^(?:[.,;:?"“”≈~⇒→]|[-=]>|\\(?:approx|implies|Rightarrow|to|iff|therefore))$/],
  ["open", /^[([{]$/],
  ["close", /^[)\]}]$/],
  ["odd", /^\\(?:[lc]?dots|equiv|pmod|pm)$/],
  ["symbol", /^(?:\\?\p{L}+|[%°!|√²³⌊⌋⌈⌉])$/u],
];

/** Cuts a step's words into tokens, with operators that were spelled out turned into signs. */
export function tokenize(claim: string): Token[] {
  const text = withSigns(withoutMarkup(claim.replace(/<<[^<>]*>>/g, "").replace(DISPLAY, " ; ")));
  const tokens: Token[] = [];
  let depth = 0;
  for (const { 0: piece, index } of text.matchAll(TOKEN)) {
    const [before, after] = [text.slice(Math.max(0, index - 3), index), text.slice(index + piece.length)];
    let kind = KINDS.find(([, pattern]) => pattern.test(piece))?.[0] ?? "odd";
    if (/^[A-Za-zÀ-ÖØ-öø-ž]/.test(piece) && isWord(piece, before, after)) kind = "word";
    if (kind === "open" || kind === "close") depth = Math.max(0, depth + (kind === "open" ? 1 : -1));
    if (piece === "," && depth > 0) kind = "operator";
    // A decimal comma, a ratio, or a list that goes on.
    else if (/^[.,:]$/.test(piece) && (/\d$/.test(before) ? /^[\d.\\]/.test(after) : before.endsWith(".")))
      kind = "odd";
    else if (piece === ":" && /\d $/.test(before)) kind = "odd";
    tokens.push({ kind, text: piece === "==" ? "=" : piece, spaced: before.endsWith(" ") });
  }
  return tokens;
}

function withSigns(text: string): string {
  return text
    .replace(/(?<=[\d)%] ?)[xX](?= ?[$€£\d])|(?<=(?:[\d)%]|\d [a-z/]{2,12}) )[xX](?= [$€£\d(])/g, "*")
    .replace(/(?<=\d) percent\b/g, "%")
    .replace(/(?<=%|\d\/\d{1,4}\)?|\}) of (?=[$€£]?[\d(])/g, ` ${OF} `)
    .replace(/(?<=[\d)]) (?:times|multiplied by) (?=[$€£]?[\d(])/g, " * ")
    .replace(/(?<=[\d)]) divided by (?=[$€£]?[\d(])/g, " / ")
    .replace(/(?<=[\d)]) plus (?=[$€£]?[\d(])/g, " + ")
    .replace(/(?<=[\d)]) minus (?=[$€£]?[\d(])/g, " - ")
    .replace(/(?<=\d) ?(?=\/[a-z]{2})\/|(?<=[a-z]{2})\/(?=[a-z])/g, " per ")
    .replace(/(?<![\d/.])(\d+) (\d+\/\d+)(?![\d^]|\.\d)/g, "($1+$2)")
    .replace(/(?<=(?: \/|÷) ?)(\d+\/\d+)(?![\d^]|\.\d)/g, "($1)");
}
