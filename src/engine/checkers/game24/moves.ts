import Fraction from "fraction.js";

export type Operator = "+" | "-" | "*" | "/";

/** One operation on two numbers of a state. */
export interface Move {
  left: Fraction;
  operator: Operator;
  right: Fraction;
  result: Fraction;
  /** The state that it leaves. */
  remaining: Fraction[];
}

/** Null for a division by zero. */
export function apply(left: Fraction, operator: Operator, right: Fraction): Fraction | null {
  if (operator === "+") return left.add(right);
  if (operator === "-") return left.sub(right);
  if (operator === "*") return left.mul(right);
  return right.n === 0n ? null : left.div(right);
}

export function toState(numbers: readonly (number | string)[]): Fraction[] {
  return numbers.map((number) => new Fraction(number));
}

/** The same text for the same numbers in any order. */
export function showState(state: readonly Fraction[]): string {
  return state
    .toSorted((a, b) => a.compare(b))
    .map((number) => number.toFraction())
    .join(" ");
}

export function showMove({ left, operator, right, result }: Move): string {
  const operand = (number: Fraction): string =>
    number.d === 1n && number.s >= 0n ? number.toFraction() : `(${number.toFraction()})`;
  return `${operand(left)} ${operator} ${operand(right)} = ${result.toFraction()}`;
}

export function moveAt(state: readonly Fraction[], first: number, operator: Operator, second: number): Move | null {
  const left = state[first];
  const right = state[second];
  const result = left && right && first !== second ? apply(left, operator, right) : null;
  if (!left || !right || !result) return null;
  return { left, operator, right, result, remaining: [...state.filter((_, i) => i !== first && i !== second), result] };
}

export function* legalMoves(state: readonly Fraction[]): Generator<Move> {
  for (let first = 0; first < state.length; first++) {
    for (let second = 0; second < state.length; second++) {
      const operators: Operator[] = first < second ? ["+", "*", "-", "/"] : ["-", "/"];
      for (const operator of operators) {
        const move = moveAt(state, first, operator, second);
        if (move) yield move;
      }
    }
  }
}
