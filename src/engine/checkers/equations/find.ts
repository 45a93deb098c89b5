import { measureOf, SCALES, singular } from "../notation/units.ts";
import { isPriceSlip } from "./price-slip.ts";
import { type Side, sidesOf, unitName } from "./sides.ts";
import { OF, type Token, tokenize } from "./tokens.ts";

/** Two neighbouring sides of a chain such as `a = b = c`. */
export interface Equation {
  left: string;
  relation: string;
  right: string;
  /** Nothing around it suggests that it was extracted wrongly or is meant loosely. Only then can it be `invalid`. */
  isCertain: boolean;
  /** It adds or equates amounts in different measures, so that its bare numbers show nothing. */
  mixesMeasures: boolean;
  /** Only its right side has a currency sign. */
  turnsToMoney: boolean;
  /** Whether the chain began before it. */
  follows: boolean;
  /** Whether the chain goes on after it. */
  continues: boolean;
  /** The measure that is named after it, if any. */
  measure: string;
}

export interface Reading {
  equations: Equation[];
  /** The step is one chain, with no unit and no word of its own. */
  isBare: boolean;
}

const MAX_TEXT_LENGTH = 4_000;
const MAX_TOKENS = 400;
const WORKS_ON_NEXT =
  /(?:^| )(?:times|plus|minus|than|twice|half|double|triple|by|over|root|less|negative|if|from|(?<!(?:total|cost|price|amount|profit) )of|and|step|day|week|case|part|squared?|average|mean|one|two|three|four|five|six|seven|eight|nine|ten)(?: the)?$/;
const WORKS_ON_LAST =
  /^(?:times|plus|minus|squared|cubed|factorial|over|out|of \d|less|more than|[rkKM](?: |$)|rem|and (?:a|one|\d)|to the|halves|thirds|\w+ths|per ?cent|[ap] ?\.? ?m\b|o['’]clock|\( ?mod|\( ?base)/;
const LEAD_IN = /^(?:so|thus|then|hence|therefore)$/i;

/** The equations and inequalities in a step's words. */
export function findEquations(text: string): Reading {
  const tokens = text.length > MAX_TEXT_LENGTH ? [] : tokenize(text);
  if (tokens.length > MAX_TOKENS) return { equations: [], isBare: false };
  const sides = sidesOf(tokens);
  const equations: Equation[] = [];
  for (const [index, left] of sides.entries()) {
    const [right, relation] = [sides[index + 1], tokens[left.end]];
    if (relation?.kind !== "relation" || right?.start !== left.end + 1) continue;
    equations.push({
      left: left.math.replaceAll(OF, "of"),
      relation: relation.text,
      right: right.math.replaceAll(OF, "of"),
      isCertain:
        startsCleanly(tokens, left) &&
        endsCleanly(tokens, right) &&
        (hasOneUnit(tokens, left, right) || isPriceSlip(tokens, left, right)),
      mixesMeasures: mixesMeasures(tokens, left, right),
      turnsToMoney: left.units.length === 0 && /^[$€£]$/.test(right.units[0] ?? ""),
      follows: tokens[left.start - 1]?.kind === "relation",
      continues: tokens[right.end]?.kind === "relation",
      measure: measureOf(tokens[right.end]?.text ?? "") ?? "",
    });
  }
  const outside = [...tokens.slice(0, sides[0]?.start), ...tokens.slice(sides.at(-1)?.end)];
  const isBare =
    equations.length > 0 &&
    equations.length === sides.length - 1 &&
    sides.every(({ units }) => units.length === 0) &&
    outside.every(({ text }) => LEAD_IN.test(text) || /^[.,;]$/.test(text));
  return { equations, isBare };
}

function wordsOf(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join(" ");
}

function startsCleanly(tokens: readonly Token[], { start, math }: Side): boolean {
  const before = tokens.slice(Math.max(0, start - 3), start);
  const kind = before.at(-1)?.kind ?? "stop";
  if (!["stop", "word", "relation", "open"].includes(kind) || /^(?:[+*/^×÷,]|- )/.test(math)) return false;
  // "3 boxes (2 + 2) = 12" and "5 pens -2 + 1 = 4" may have begun earlier.
  const mayGoBack = /^[-(]/.test(math) && kind === "word" && before.at(-2)?.kind === "number";
  return !mayGoBack && !WORKS_ON_NEXT.test(wordsOf(before).toLowerCase());
}

function endsCleanly(tokens: readonly Token[], { end, math }: Side): boolean {
  const after = tokens.slice(end, end + 3);
  const [first, second] = after;
  if (/[-+*/^×÷!,]$/.test(math) || first?.kind === "odd" || first?.kind === "number") return false;
  // "12 / 48 = 25% of 48" says what the share is of.
  if (math.includes(OF)) return false;
  if (first?.kind === "open" && tokens.slice(end).some(({ kind }) => kind === "relation")) return false;
  // "2 hours 30 minutes" is one amount.
  const isCompound = measureOf(first?.text ?? "") && after.some(({ kind }) => kind === "number");
  const isScaled = SCALES.has(singular(first?.text ?? "")) || (first?.kind === "word" && second?.kind === "operator");
  return !isCompound && !isScaled && !WORKS_ON_LAST.test(wordsOf(after));
}

/** Where units differ, a conversion may go unsaid, as in "1 hour + 30 minutes = 90 minutes". */
function hasOneUnit(tokens: readonly Token[], left: Side, right: Side): boolean {
  const inner = [...left.units, ...right.units];
  const [unit] = inner;
  if (unit === undefined) return true;
  const next = tokens[right.end];
  const last = next?.kind === "word" ? unitName(next.text) : undefined;
  if (inner.some((each) => each !== unit) || unit.includes(" ")) return false;
  if (last !== undefined && last !== unit && measureOf(last)) return false;
  return inner.length > 1 || last === unit || /^[$€£°]$/.test(unit);
}

/** A product or a quotient may turn one measure into another, but a sum cannot: `$5 + €3 = $8`. */
function mixesMeasures(tokens: readonly Token[], left: Side, right: Side): boolean {
  if (!/^[-+\d\s.,()]*$/.test(left.math + right.math)) return false;
  const next = tokens[right.end];
  const named = next?.kind === "word" && right.units.length === 0 ? [unitName(next.text)] : [];
  const measures = [...left.units, ...right.units, ...named].flatMap((unit) => measureOf(unit) ?? []);
  return new Set(measures).size > 1;
}
