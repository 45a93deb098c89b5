import Fraction from "fraction.js";
import { type Move, moveAt, type Operator, showState } from "./moves.ts";
import { plainArithmetic } from "./notation.ts";

const NUMBER = String.raw`-?(?:\d{1,40}/\d{1,40}|\d{1,40}(?:\.\d{1,40})?|\.\d{1,40})`;
const OPERAND = String.raw`(\( ?${NUMBER} ?\)|${NUMBER})(?:\.\.\.|…)?`;
const STEP = new RegExp(
  String.raw`^(?:[^\d(.=-]*[ :])?${OPERAND} ?([-+*/]) ?${OPERAND} ?[=≈~] ?${OPERAND}(?![\d/]|\.\d| ?[-+*/] ?[\d(])`,
);
const LEFT = /\b(?:left|remaining)(?: numbers)? ?:? ?\(?([-\d ,./]*)/i;

export type MoveReading = { move: Move } | { fault: string };

export function looksLikeMove(line: string): boolean {
  return /\d\)* ?[-+*/] ?[(-]*\.?\d.*[=≈]/.test(plainArithmetic(line).slice(0, 400));
}

/** Reads a line such as `8 / 3 = 2.67 (left: 2.67 3 8)` as an exact move on the state, or says what is wrong with it. */
export function readMove(state: readonly Fraction[], line: string): MoveReading {
  const text = plainArithmetic(line.replaceAll("**", ""));
  const [matched, left = "", operator = "", right = "", result = ""] = STEP.exec(text) ?? [];
  if (!matched) return { fault: "Write one operation on two numbers, as in 10 - 4 = 6." };

  const pairs = placesOf(left, state).flatMap((first) =>
    placesOf(right, state).flatMap((second) => (first === second ? [] : [[first, second] as const])),
  );
  if (pairs.length === 0)
    return { fault: `The numbers left are ${showState(state)}, without both ${left} and ${right}.` };
  const moves = pairs.flatMap(([first, second]) => moveAt(state, first, operator as Operator, second) ?? []);
  if (!moves[0]) return { fault: "It divides by zero." };

  const move = moves.find((each) => standsFor(result, each.result) || followsFromRounded(left, right, result, each));
  if (!move) return { fault: `${left} ${operator} ${right} is ${moves[0].result.toFraction()}, not ${result}.` };
  const listed = LEFT.exec(text.slice(matched.length))?.[1]?.match(new RegExp(NUMBER, "g"));
  if (listed && !listsExactly(listed, move, result)) return { fault: `That leaves ${showState(move.remaining)}.` };
  return { move };
}

function exactValue(written: string): Fraction | null {
  const bare = written.replace(/[() ]/g, "");
  return /\/0+$/.test(bare) ? null : new Fraction(bare);
}

/** A decimal also stands for any number that rounds or truncates to it. */
function standsFor(written: string, number: Fraction): boolean {
  const value = exactValue(written);
  if (!value) return false;
  const decimals = /\.(\d+)/.exec(written)?.[1]?.length;
  if (value.equals(number) || decimals === undefined || number.d === 1n) return value.equals(number);
  const truncated = number.s < 0n ? number.ceil(decimals) : number.floor(decimals);
  return (
    value.equals(truncated) ||
    value
      .sub(number)
      .abs()
      .mul(2)
      .lte(new Fraction(1n, 10n ** BigInt(decimals)))
  );
}

/** Exact matches come alone, so that a rounded reading never displaces one. */
function placesOf(written: string, state: readonly Fraction[]): number[] {
  const where = (matches: (number: Fraction) => boolean): number[] =>
    state.flatMap((number, index) => (matches(number) ? [index] : []));
  const exact = where((number) => exactValue(written)?.equals(number) ?? false);
  return exact.length > 0 ? exact : where((number) => standsFor(written, number));
}

/** `8 / 0.33 = 24.24` is right by its own rounded operand, and so stands for the exact move. */
function followsFromRounded(left: string, right: string, result: string, { operator }: Move): boolean {
  const operands = [exactValue(left), exactValue(right)].filter((operand) => operand !== null);
  const atFaceValue = moveAt(operands, 0, operator, 1);
  return atFaceValue !== null && standsFor(result, atFaceValue.result);
}

function listsExactly(listed: string[], move: Move, writtenResult: string): boolean {
  const unlisted = [...move.remaining];
  for (const written of listed) {
    const place = placesOf(written, unlisted)[0] ?? (written === writtenResult ? unlisted.indexOf(move.result) : -1);
    if (place < 0) return false;
    unlisted.splice(place, 1);
  }
  return unlisted.length === 0;
}
