import { invalidField } from "./errors.ts";
import { MAX_PROBLEM_CHARACTERS } from "./limits.ts";

/** Refuses a problem or a claim whose text, all counted together, is past the limit. */
export function assertShortEnough(param: string, value: unknown): void {
  const length = charactersIn(value);
  if (length > MAX_PROBLEM_CHARACTERS) {
    throw invalidField(param, `It has ${length} characters, and the limit is ${MAX_PROBLEM_CHARACTERS}.`);
  }
}

/** A character outside the basic plane counts once. */
function charactersIn(value: unknown): number {
  if (typeof value === "string") return value.replace(/[\uD800-\uDBFF](?=[\uDC00-\uDFFF])/g, "").length;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((total: number, part) => total + charactersIn(part), 0);
}
