import { findEquations } from "../../checkers/equations/find.ts";
import { approximate } from "../../checkers/math/index.ts";
import { withDigits } from "../../checkers/notation/words.ts";
import { wholeProblem } from "../../domain/caller-context.ts";
import { documentsOf, type Question } from "../../domain/task.ts";

const NUMBER = /(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+/g;

/** A number's size without float noise, so that equal results compare equal. Prose often leaves a sign to its words. */
export function sizeOf(value: number): number {
  return Math.abs(Number(value.toPrecision(12)));
}

export function numbersIn(text: string): number[] {
  return (text.replaceAll("{,}", ",").match(NUMBER) ?? []).map((digits) => sizeOf(Number(digits.replaceAll(",", ""))));
}

/** The problem as the roles see it, and its documents. */
export function textsOf({ task, instance }: Question): string[] {
  return [wholeProblem({ task, instance }), ...documentsOf({ task, instance }).map(({ text }) => text)];
}

/** The numbers that the problem and its documents give, in digits or in words. */
export function givenNumbers(question: Question): Set<number> {
  return new Set(textsOf(question).flatMap((text) => numbersIn(withDigits(text))));
}

/** What a claim works out: the value of its last equation, or else its last number that was not known before. */
export function resultOf(claim: string, isKnown: (value: number) => boolean): number | null {
  const last = findEquations(claim).equations.at(-1);
  const value = last?.relation === "=" ? approximate(last.right.replace(/%$/, "")) : null;
  return value === null ? (numbersIn(claim).findLast((number) => !isKnown(number)) ?? null) : sizeOf(value);
}
