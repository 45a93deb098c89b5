import Fraction from "fraction.js";
import { CannotTell } from "./errors.ts";
import { GREEK_NAMES } from "./normalize.ts";
import type { Tree } from "./tree.ts";

export interface Token {
  kind: "number" | "variable" | "function" | "symbol";
  text: string;
  start: number;
}

const TRIGONOMETRY = "sin cos tan cot sec csc asin acos atan sinh cosh tanh";
export const LIST_FUNCTIONS: readonly string[] = ["gcd", "lcm", "min", "max", "binom", "log", "pow", "round"];
const FUNCTIONS = [
  ...`${TRIGONOMETRY} sqrt cbrt frac ln exp abs floor ceil factorial sum prod`.split(" "),
  ...LIST_FUNCTIONS,
];
const ALIASES = new Map(
  Object.entries({ arcsin: "asin", arccos: "acos", arctan: "atan", binomial: "binom", comb: "binom", gcf: "gcd" }),
);

const TOKEN =
  /\d*\.\d*\\overline\{\d+\}|(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:[eE][-+]?\d+)?|\\?[a-zA-Z]+|\S/g;
const SUBSCRIPT = /^_(?:\{(\w+)\}|(\d+|[a-zA-Z](?![a-zA-Z])))/;
const COMMON_PRODUCTS = /^(?:ab|ac|bc|abc|xy|xz|yz|xyz|mn|pq|bx|cx|kx)$/;
const SHORT_WORDS = /^(?:a[mnst]|and|are|be|by|[ckm]m|do|ft|hr|i[fnst]|kg|lb|m[egly]|no|o[fnrz]|pm|so|to|up|we)$/;
const UNIT_LETTERS = /^[mgshlLKMCF]$/;

export function tokenize(text: string): Token[] {
  const lone = new Set(text.match(/(?<![a-zA-Z\\])[a-zA-Z](?![a-zA-Z])/g));
  if (/[\d)] x (?:\(|-\d)/.test(text)) throw new CannotTell("This x may be a variable or a sign of multiplication.");
  if (/\de[-+]\d/.test(text) && /(?<![a-zA-Z])e(?![a-zA-Z]|[-+]?\d)|(?<![a-zA-Z\d])e(?![a-zA-Z])/.test(text)) {
    throw new CannotTell("This e may be the constant or a power of ten.");
  }
  const tokens: Token[] = [];
  let end = 0;
  for (const { 0: piece, index: start } of text.matchAll(TOKEN)) {
    if (start < end) continue;
    if (/\d/.test(piece)) tokens.push({ kind: "number", text: piece, start });
    else if (!/[a-zA-Z]/.test(piece)) tokens.push({ kind: "symbol", text: piece, start });
    else tokens.push(...readWord(piece, start, lone));
    if (UNIT_LETTERS.test(piece) && /\d $/.test(text.slice(0, start).slice(-2))) {
      throw new CannotTell(`"${piece}" may be a unit or a variable.`);
    }
    const last = tokens.at(-1);
    const subscript = SUBSCRIPT.exec(text.slice(start + piece.length));
    if (subscript && last?.kind === "variable") {
      last.text += `_${subscript[1] ?? subscript[2]}`;
      end = start + piece.length + subscript[0].length;
    }
  }
  return tokens;
}

function readWord(piece: string, start: number, lone: ReadonlySet<string>): Token[] {
  const word = piece.replace("\\", "");
  const name = ALIASES.get(word.toLowerCase()) ?? word.toLowerCase();
  if (name === "mod" || name === "of") return [{ kind: "symbol", text: name, start }];
  if (FUNCTIONS.includes(name)) return [{ kind: "function", text: name, start }];
  if (piece.length === 1 || word === "pi" || GREEK_NAMES.includes(word))
    return [{ kind: "variable", text: word, start }];
  const letters = [...piece];
  const eachStandsAlone = letters.every((letter) => lone.has(letter)) && new Set(letters).size === letters.length;
  if (COMMON_PRODUCTS.test(piece) || (eachStandsAlone && /^[a-z]{2,3}$/.test(piece) && !SHORT_WORDS.test(piece))) {
    return letters.map((text, offset) => ({ kind: "variable", text, start: start + offset }));
  }
  throw new CannotTell(`"${piece.slice(0, 40)}" is not mathematics that the checker reads.`);
}

const MAX_EXPONENT = 2000;

export function readNumber(text: string): Tree {
  const [, whole = "", decimals = "", repeating, exponent = "0"] =
    /^(\d*)(?:\.(\d*))?(?:\\overline\{(\d+)\})?(?:[eE](.+))?$/.exec(text.replaceAll(",", "")) ?? [];
  if (/^0\d/.test(whole)) throw new CannotTell("A number with a leading zero is ambiguous.");
  const places = decimals.length - Number(exponent);
  if (Math.abs(places) > MAX_EXPONENT) throw new CannotTell("A number is too large to work with.");
  let digits = new Fraction(BigInt(whole + decimals), 1n);
  if (repeating) digits = digits.add(new Fraction(BigInt(repeating), 10n ** BigInt(repeating.length) - 1n));
  const scale = new Fraction(10n ** BigInt(Math.abs(places)), 1n);
  return { kind: "number", value: places < 0 ? digits.mul(scale) : digits.div(scale), places };
}
