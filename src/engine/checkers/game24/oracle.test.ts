import * as fc from "fast-check";
import Fraction from "fraction.js";
import { expect, test } from "vitest";
import { game24Checker } from "./index.ts";
import { toState } from "./moves.ts";
import { checkReachable } from "./search.ts";
import { readMove } from "./step.ts";

// The oracle shares nothing with the checker: unreduced BigInt pairs, and a search over subsets instead of moves.
type Ratio = [top: bigint, bottom: bigint];
const OPERATORS = ["+", "-", "*", "/"] as const;
type Operator = (typeof OPERATORS)[number];

function operate([a, b]: Ratio, operator: Operator, [c, d]: Ratio): Ratio {
  if (b === 0n || d === 0n) return [0n, 0n];
  if (operator === "*") return [a * c, b * d];
  if (operator === "/") return [a * d, b * c];
  return [operator === "+" ? a * d + c * b : a * d - c * b, b * d];
}

const isWhole = ([top, bottom]: Ratio, value: number): boolean => bottom !== 0n && top === bottom * BigInt(value);

function allValues(numbers: number[]): Ratio[] {
  if (numbers.length === 1) return numbers.map((number) => [BigInt(number), 1n]);
  return Array.from({ length: 2 ** numbers.length - 2 }, (_, index) => index + 1).flatMap((mask) => {
    const side = (bit: number): Ratio[] => allValues(numbers.filter((_, at) => ((mask >> at) & 1) === bit));
    const rights = side(0);
    return side(1).flatMap((left) => rights.flatMap((right) => OPERATORS.map((each) => operate(left, each, right))));
  });
}

interface Tree {
  text: string;
  value: Ratio;
  numbers: number[];
  /** 0 for a sum, 1 for a product, 2 for a number. */
  rank: number;
}

const small = fc.integer({ min: 0, max: 13 });
const operator = fc.constantFrom(...OPERATORS);

function tree(leaves: number): fc.Arbitrary<Tree> {
  if (leaves === 1) return small.map((n) => ({ text: String(n), value: [BigInt(n), 1n], numbers: [n], rank: 2 }));
  return fc
    .integer({ min: 1, max: leaves - 1 })
    .chain((count) => fc.tuple(tree(count), operator, tree(leaves - count), fc.constantFrom("", " ")))
    .map(([left, sign, right, space]) => {
      const rank = "+-".includes(sign) ? 0 : 1;
      const wrap = (side: Tree, least: number): string => (side.rank < least ? `(${side.text})` : side.text);
      const text = [wrap(left, rank), sign, wrap(right, rank + 1)].join(space);
      return {
        text,
        value: operate(left.value, sign, right.value),
        numbers: [...left.numbers, ...right.numbers],
        rank,
      };
    });
}

test("an expression is valid exactly when it has the puzzle's numbers and the target's value", async () => {
  const trees = fc.integer({ min: 2, max: 6 }).chain(tree);
  const offset = fc.constantFrom(0, 0, 0, 1);
  await fc.assert(
    fc.property(trees, offset, offset, ({ text, value, numbers }, wrongTarget, wrongNumber) => {
      const target = Number(value[1] === 0n ? 0n : value[0] / value[1]) + wrongTarget;
      const given = numbers.map((number, at) => (at === 0 ? number + wrongNumber : number)).reverse();
      const { verdict } = game24Checker.check({ numbers: given, target, expression: text });
      expect(verdict).toBe(isWhole(value, target) && wrongNumber === 0 ? "valid" : "invalid");
    }),
    { seed: 5, numRuns: 3_000 },
  );
});

test("the search finds no way exactly when there is none", async () => {
  await fc.assert(
    fc.property(
      fc.array(small, { minLength: 2, maxLength: 4 }),
      fc.integer({ min: -10, max: 60 }),
      (numbers, target) => {
        const solvable = allValues(numbers).some((value) => isWhole(value, target));
        expect(checkReachable(toState(numbers), new Fraction(target)).verdict).toBe(solvable ? "valid" : "invalid");
      },
    ),
    { seed: 6, numRuns: 300 },
  );
});

test("the search exhausts five numbers, and says unknown when six are too many", () => {
  const numbers = [999_983, 7_919, 104_729, 613, 350_377, 87_178];
  expect(checkReachable(toState(numbers.slice(1)), new Fraction(24)).verdict).toBe("invalid");
  expect(checkReachable(toState(numbers), new Fraction(24)).verdict).toBe("unknown");
});

test("a move is read exactly when its operands are there and its result is right", async () => {
  const offset = fc.constantFrom(0n, 0n, 1n);
  await fc.assert(
    fc.property(small, operator, small, small, fc.boolean(), offset, (a, sign, b, other, hasB, error) => {
      const [top, bottom] = operate([BigInt(a), 1n], sign, [BigInt(b), 1n]);
      const reading = readMove(toState([a, other, hasB ? b : 99]), `${a} ${sign} ${b} = ${top + error}/${bottom}`);
      expect("move" in reading).toBe((hasB || other === b) && error === 0n && bottom !== 0n);
    }),
    { seed: 7, numRuns: 1_000 },
  );
});

test.each(["$(4 \\times 5) + (10 - 6) = 24$", "**4*5+10-6**", "Answer: 4*5+10-6 = 24.", "\\boxed{4*5+10-6 = 24}"])(
  "the marks around %s are no part of it",
  (expression) => {
    expect(game24Checker.check({ numbers: [4, 5, 6, 10], target: 24, expression }).verdict).toBe("valid");
    expect(game24Checker.check({ numbers: [4, 5, 6, 11], target: 24, expression }).verdict).toBe("invalid");
  },
);
