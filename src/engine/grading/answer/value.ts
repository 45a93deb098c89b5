import { SCALES, singular } from "../../checkers/notation/units.ts";
import { closingIndex, splitOutsideBrackets } from "./brackets.ts";
import type { Phrase } from "./sentence.ts";
import { hasAmbiguousComma, withoutThousands } from "./separators.ts";
import { readUnit, type Unit } from "./unit.ts";

export type Quantity = { kind: "quantity"; math: string; unit: Unit };

/** The shape of an answer. What lies inside a quantity is left to the mathematics checker. */
export type Value =
  | Quantity
  | { kind: "equation"; left: string; right: Value; source: string }
  | { kind: "list" | "union"; items: Value[] }
  /** Such as `3,5`, which is a list or a number with a decimal comma. */
  | { kind: "ambiguous"; items: Value[] }
  | { kind: "tuple"; brackets: string; items: Value[] };

const MAX_DEPTH = 8;
const MATRIX = /^\\begin\{[pb]?matrix\}(.*)\\end\{[pb]?matrix\}$/;
const SIGNS = new Map([
  ["<", "()"],
  ["≤", "[]"],
]);

/** Null where the words around the mathematics make something else of it. */
export function readValue({ textBefore, math, textAfter }: Phrase): Value | null {
  // In a sentence such a letter names an option, which the sentence may well reject.
  if (/^[A-Z]$|^[([][a-zA-Z][)\]]$/.test(math) && /\p{L}/u.test(textBefore + textAfter)) return null;
  const words = textAfter.trim().split(" ");
  const factors: string[] = [];
  for (const word of words) {
    const factor = SCALES.get(singular(word.replace(/\W.*/, "")));
    if (!factor) break;
    factors.push(factor);
  }
  const unitText = words.slice(factors.length).join(" ");
  if (/^(?:squared|cubed|tenths|hundredths|thousandths)\b/.test(unitText)) return null;
  const value = read(math, readUnit(unitText), 0);
  if (factors.length === 0) {
    return value.kind === "list" && hasAmbiguousComma(math) ? { ...value, kind: "ambiguous" } : value;
  }
  const result = resultOf(value);
  return result.kind === "quantity" ? { ...result, math: [`(${result.math})`, ...factors].join(" * ") } : null;
}

/** What `x = 5` or `2 + 3 = 5` comes to. An equation such as `x + y = 0` is no result, and stays whole. */
export function resultOf(value: Value): Value {
  if (value.kind !== "equation") return value;
  const isName = /^(?:\\?\p{L}+(?:_\{?\w+\}?)?'?(?:\^\{?-1\}?)?)?(?: ?\([\w ,-]+\))?$/u.test(value.left);
  const isSum = !/\p{L}/u.test(value.left.replace(/\\[a-z]+|sqrt|(?<=\d) ?x ?(?=\$?\d)/g, ""));
  return isName || isSum ? resultOf(value.right) : value;
}

function read(text: string, unit: Unit, depth: number): Value {
  if (depth > MAX_DEPTH) return readQuantity(text, unit);
  const inner = (part: string): Value => read(part.trim(), unit, depth + 1);

  const rows = MATRIX.exec(text)?.[1]?.split(";");
  if (rows) return matrix(rows.filter((row) => row.trim() !== "").map((row) => row.split("&").map(inner)));
  const items = splitOutsideBrackets(withoutThousands(text), /[,;]/y);
  if (items.length > 1 && !text.includes("\\begin")) return list(items.map(inner));

  const [exact = "", rounded] = splitOutsideBrackets(text, /≈/y);
  if (rounded !== undefined) return inner(/\d|pi|π/.test(exact) ? exact : rounded);
  const [left = "", ...rest] = splitOutsideBrackets(text, /[=∈]/y);
  if (rest.length > 0) return { kind: "equation", left, right: inner(rest.join("=")), source: text };
  const parts = splitOutsideBrackets(text, /∪/y);
  if (parts.length > 1) return { kind: "union", items: parts.map(inner) };

  const bracketed = readBracketed(text.replace(/^\\langle(.*)\\rangle$|^[<⟨](.*,.*)[>⟩]$/, "($1$2)"), inner);
  if (bracketed) return bracketed;
  if (text.split("±").length === 2) return list(["+", "-"].map((sign) => inner(text.replace("±", sign))));
  return readInterval(text, inner) ?? readQuantity(text, unit);
}

function readBracketed(text: string, inner: (part: string) => Value): Value | null {
  const plain = text.replace(/^\\\{(.*)\\\}$/, "{$1}");
  if (!/^[([{]/.test(plain) || closingIndex(plain, 0) !== plain.length - 1) return null;
  const content = plain.slice(1, -1);
  // In `(12,102)` the comma separates. In `(1,000, 2)` only the one with a space does.
  const items = splitOutsideBrackets(content.includes(", ") ? withoutThousands(content) : content, /,/y);
  if (plain.startsWith("{")) return list(items.map(inner));
  return items.length > 1 ? { kind: "tuple", brackets: `${plain[0]}${plain.at(-1)}`, items: items.map(inner) } : null;
}

/** `3 < x ≤ 4` and `x > 2`, as the intervals that they describe. */
function readInterval(text: string, inner: (part: string) => Value): Value | null {
  const written = text.split(/ ?([<≤>≥]) ?/);
  const parts = /[>≥]/.test(text)
    ? written.toReversed().map((part) => ({ ">": "<", "≥": "≤" })[part] ?? part)
    : written;
  if (/[>≥]/.test(text) && /[<≤]/.test(text)) return null;
  const isUnknown = (part = ""): boolean => /^[a-z]$/.test(part);
  if (parts.length === 3 && isUnknown(parts[0])) parts.unshift("-∞", "<");
  else if (parts.length === 3) parts.push("<", "∞");
  const [low = "", lowSign = "", unknown, highSign = "", high = ""] = parts;
  if (parts.length !== 5 || !isUnknown(unknown)) return null;
  const brackets = `${SIGNS.get(lowSign)?.[0]}${SIGNS.get(highSign)?.[1]}`;
  return { kind: "tuple", brackets, items: [inner(low), inner(high)] };
}

function readQuantity(text: string, unit: Unit): Quantity {
  const subscripted = text.replace(/[₀-₉]+$/, (digits) => `_${digits.normalize("NFKC")}`);
  const [, digits, base] = /^(-?[\dA-F.]+)_\{?(\d+)\}?$/.exec(subscripted) ?? [];
  if (digits) return { kind: "quantity", math: digits, unit: { measure: `base ${base}`, power: 1 } };
  const mark = /(?<=^-?)\p{Sc}|(?<!(?:sin|cos|tan|cot|sec|csc).*)[\p{Sc}%°]$/u.exec(text);
  const bare = mark ? text.replace(mark[0], "") : text;
  const math = withoutThousands(bare)
    .trim()
    .replace(/^\+ ?/, "")
    .replace(/(?<![\d.])\.(?=\d)/g, "0.")
    .replace(/^(-?)(\d+) ?(\\frac(?:\{\d+\}\{\d+\}|\d\d))$/, "$1($2+$3)");
  return { kind: "quantity", math, unit: mark ? readUnit(mark[0]) : unit };
}

function list(values: Value[]): Value {
  const items = values.flatMap((value) => {
    const result = resultOf(value);
    return result.kind === "list" ? result.items : value;
  });
  return items.length === 1 && items[0] ? items[0] : { kind: "list", items };
}

/** A vector is the tuple of its entries, and a matrix the tuple of its rows. */
function matrix(rows: Value[][]): Value {
  const tuple = (items: Value[]): Value => ({ kind: "tuple", brackets: "matrix", items });
  return tuple(rows.length === 1 || rows.every((row) => row.length === 1) ? rows.flat() : rows.map(tuple));
}
