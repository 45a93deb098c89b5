import Fraction from "fraction.js";

/** Apart from the engine's checker on purpose: a fault that both shared would pass every test. */
export interface Move {
  left: Fraction;
  operator: Operator;
  right: Fraction;
  result: Fraction;
  remaining: Fraction[];
}

const OPERATIONS = {
  "+": (a: Fraction, b: Fraction): Fraction => a.add(b),
  "*": (a: Fraction, b: Fraction): Fraction => a.mul(b),
  "-": (a: Fraction, b: Fraction): Fraction => a.sub(b),
  "/": (a: Fraction, b: Fraction): Fraction => a.div(b),
};
type Operator = keyof typeof OPERATIONS;
const OPERATORS = Object.keys(OPERATIONS) as Operator[];

export function readNumbers(text: string): Fraction[] {
  return (text.match(/-?\d+(?:\/[1-9]\d*)?/g) ?? []).map((number) => new Fraction(number));
}

/** One move for each set of numbers that can be left. */
export function movesFrom(numbers: readonly Fraction[]): Move[] {
  const moves = new Map<string, Move>();
  for (const [i, left] of numbers.entries()) {
    for (const [j, right] of numbers.entries()) {
      for (const operator of i === j ? [] : OPERATORS) {
        if (operator === "/" && right.equals(0)) continue;
        const result = OPERATIONS[operator](left, right);
        const remaining = [...numbers.filter((_, k) => k !== i && k !== j), result];
        if (!moves.has(keyOf(remaining))) moves.set(keyOf(remaining), { left, operator, right, result, remaining });
      }
    }
  }
  return [...moves.values()];
}

const solved = new Map<string, Move[] | null>();
const MAX_REMEMBERED = 200_000;

/** The moves of one solution, or null where there is none. */
export function solve(numbers: readonly Fraction[], target: number): Move[] | null {
  if (numbers.length === 1) return numbers[0]?.equals(target) ? [] : null;
  const key = `${keyOf(numbers)}=${target}`;
  const known = solved.get(key);
  if (known !== undefined) return known;
  // Sorted, so that what is remembered does not depend on who asked first.
  const first = movesFrom(numbers.toSorted((a, b) => a.compare(b))).find((move) => solve(move.remaining, target));
  const path = first ? [first, ...(solve(first.remaining, target) ?? [])] : null;
  if (solved.size >= MAX_REMEMBERED) solved.clear();
  solved.set(key, path);
  return path;
}

export function expressionOf(numbers: readonly Fraction[], path: readonly Move[]): string {
  const terms = numbers.map((value) => ({ value, text: value.toFraction() }));
  const take = (wanted: Fraction): string | undefined => {
    const place = terms.findIndex(({ value }) => value.equals(wanted));
    return terms.splice(place, 1)[0]?.text;
  };
  for (const { left, operator, right, result } of path) {
    terms.push({ value: result, text: `(${take(left)} ${operator} ${take(right)})` });
  }
  return terms[0]?.text.slice(1, -1) ?? "";
}

function keyOf(numbers: readonly Fraction[]): string {
  return numbers
    .map((number) => number.toFraction())
    .sort()
    .join(" ");
}
