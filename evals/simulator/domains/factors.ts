import { candidatesWanted, linesOf } from "../prompt.ts";
import type { Domain } from "./domain.ts";

const FACTOR = /^Factor (\d{1,6}) into primes\.$/;
const MULTIPLE = /^What is the least common multiple of (\d{1,6}) and (\d{1,6})\?$/;
const STEP = /^(\w+): (.*?)(?: \|.*)?$/;

/** Factorizations, and the least common multiple built on two of them. It reuses those of earlier problems. */
export const factors: Domain = ({ inputs, random, errs }) => {
  const numbers = (FACTOR.exec(inputs.problem ?? "") ?? MULTIPLE.exec(inputs.problem ?? ""))?.slice(1).map(Number);
  if (!numbers || numbers.some((number) => number < 2)) return null;
  const multiple = numbers.reduce((a, b) => (a * b) / greatestDivisor(a, b));
  const parts = numbers.length === 1 ? [] : [...new Set(numbers)].map(factored);
  const last = parts.length === 0 ? factored(multiple) : `The highest powers make ${powersOf(multiple)} = ${multiple}.`;
  const answer = parts.length === 0 ? powersOf(multiple) : String(multiple);
  const slip = (text: string): string =>
    errs() ? text.replace(/\d+(?=\.?$)/, (end) => `${Number(end) + random.int(1, 20)}`) : text;
  const accepted = idsByClaim(inputs.accepted_steps);
  return {
    propose: () => {
      const known = new Map([...idsByClaim(inputs.earlier_steps), ...accepted]);
      const claims = [...parts.filter((part) => !known.has(part)), last];
      const idOf = (claim: string): string => known.get(claim) ?? `c${claims.indexOf(claim) + 1}`;
      return claims.slice(0, candidatesWanted(inputs)).map((claim, index) => {
        const uses = claim === last ? parts.map(idOf).join(", ") : "";
        return `c${index + 1}: ${slip(claim)} | uses: ${uses || "none"} | why: the answer needs it`;
      });
    },
    judge: () => ({
      valid: [...parts, last].some((claim) => inputs.candidate_step?.startsWith(claim)),
      reason: [...parts, last].join(" "),
    }),
    report: () => {
      const used_steps = accepted.get(last);
      return used_steps
        ? { explanation: last, status: "answered", answer, used_steps }
        : { explanation: "The steps do not reach it.", status: "missing", missing: "The last step." };
    },
    solve: () => ({ reasoning: "Split each number into primes.", answer: slip(answer) }),
  };
};

function idsByClaim(field: string | undefined): Map<string, string> {
  const steps = linesOf(field).map((line) => STEP.exec(line) ?? []);
  return new Map(steps.map(([, id = "", claim = ""]) => [claim, id]));
}

function factored(number: number): string {
  return powersOf(number) === String(number) ? `${number} is prime.` : `In primes, ${number} = ${powersOf(number)}.`;
}

function powersOf(number: number): string {
  const powers: string[] = [];
  for (let left = number, prime = 2; left > 1; prime++) {
    const divisor = prime * prime > left ? left : prime;
    let exponent = 0;
    for (; left % divisor === 0; left /= divisor) exponent++;
    if (exponent > 0) powers.push(exponent === 1 ? `${divisor}` : `${divisor}^${exponent}`);
  }
  return powers.join(" * ");
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}
