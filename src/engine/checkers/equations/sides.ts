import { measureOf, SCALES, singular } from "../notation/units.ts";
import type { Token } from "./tokens.ts";

/** A stretch of mathematics with its units taken out: `tokens[start]` up to, but without, `tokens[end]`. */
export interface Side {
  math: string;
  /** The unit of each number that has one. */
  units: string[];
  start: number;
  end: number;
}

const MAX_UNIT_WORDS = 4;

/** Every stretch of mathematics among the tokens, in order. */
export function sidesOf(tokens: readonly Token[]): Side[] {
  const sides: Side[] = [];
  // Elsewhere a degree sign is a unit like any other.
  const hasAngles = tokens.some(({ text }) => /^\\?(?:(?:arc)?(?:sin|cos|tan|cot|sec|csc)|pi|π)$/.test(text));
  for (let start = 0; start < tokens.length; ) {
    const side = sideFrom(tokens, start, hasAngles);
    if (side) sides.push(side);
    start = side?.end ?? start + 1;
  }
  return sides;
}

function sideFrom(tokens: readonly Token[], start: number, hasAngles: boolean): Side | null {
  const side: Side = { math: "", units: [], start, end: start };
  /** The longest part of the side so far in which the brackets balance. */
  let whole: Side | null = null;
  let depth = 0;
  for (let token = tokens[start]; token && carriesOn(token, tokens[side.end - 1], side); token = tokens[side.end]) {
    if (token.kind === "close" && depth === 0) break;
    depth += Number(token.kind === "open") - Number(token.kind === "close");
    side.end++;
    const mark = token.kind === "number" || !hasAngles ? /[$€£¢°]/.exec(token.text)?.[0] : undefined;
    if (mark) side.units.push(measureOf(mark) ?? mark);
    side.math += (token.spaced ? " " : "") + token.text.replace(mark ?? "", "").replace(/^\./, "0.");
    if (token.kind === "number" || token.kind === "close") takeUnit(tokens, side);
    if (depth === 0) whole = { ...side, math: side.math.trim(), units: [...side.units] };
  }
  return whole;
}

function carriesOn(token: Token, previous: Token | undefined, side: Side): boolean {
  if (["word", "stop", "odd", "relation"].includes(token.kind)) return false;
  if (side.math === "" || !previous) return true;
  // In "12 (3 boxes)" and "day 2 3 + 4", the space ends one thing and starts another.
  const startsAnew = token.spaced && (token.kind === "number" || token.text === "(");
  return !(startsAnew && ["number", "close", "word"].includes(previous.kind));
}

/** Words after a number are read as its unit if the equation continues after them, as in "3 boxes + 2 = 5". */
function takeUnit(tokens: readonly Token[], side: Side): void {
  const ahead = tokens.slice(side.end, side.end + MAX_UNIT_WORDS + 2);
  const count = ahead.findIndex(({ kind }) => kind !== "word");
  const [next, following] = ahead.slice(count);
  if (count < 1 || count > MAX_UNIT_WORDS || !next || !["operator", "relation", "close"].includes(next.kind)) return;
  const isSign = next.text === "-" && next.spaced && following?.spaced === false;
  const words = ahead.slice(0, count).map(({ text }) => text);
  if (isSign || next.text === "^" || words.some((word) => /^(?:is|are|was|so|and|or|the|then|that)$/i.test(word)))
    return;
  const scale = SCALES.get(singular(words[0] ?? ""));
  if (scale && /(?:^| )[\d.]+$/.test(side.math)) side.math = side.math.replace(/[\d.]+$/, `($&*${scale})`);
  side.units.push(words.map(unitName).join(" "));
  side.end += count;
}

export function unitName(word: string): string {
  return measureOf(word) ?? singular(word);
}
