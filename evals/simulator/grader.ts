import type { Prompt } from "./prompt.ts";

const NUMBER_OR_QUOTATION = /\d+(?:\.\d+)?|(?<=")[^"]+(?=")/g;
const LONG_WORD = /\p{L}{5,}/gu;

/**
 * Plays the model that grades answers. It understands nothing: an answer must hold every number and quotation of the
 * expected answer and of the rubric, or, where one has neither, most of its long words.
 */
export function grade({ expected, rubric, answer = "" }: Prompt["inputs"]): { valid: boolean; reason: string } {
  const missing = [expected, rubric].flatMap((text) => (text ? missingFrom(answer, text) : []));
  return missing.length === 0
    ? { valid: true, reason: "The answer has all that was asked for." }
    : { valid: false, reason: `The answer lacks ${missing.join(" and ")}.` };
}

function missingFrom(answer: string, wanted: string): string[] {
  const numbers: string[] = answer.match(/\d+(?:\.\d+)?/g) ?? [];
  const lacks = (term: string): boolean =>
    /^[\d.]+$/.test(term) ? !numbers.includes(term) : !answer.toLowerCase().includes(term.toLowerCase());
  const exact = wanted.match(NUMBER_OR_QUOTATION);
  if (exact) return exact.filter(lacks);
  const words = wanted.match(LONG_WORD) ?? [wanted];
  const missing = words.filter(lacks);
  return 2 * missing.length < words.length ? [] : missing;
}
