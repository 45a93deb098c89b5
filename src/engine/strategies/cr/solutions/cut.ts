import { oneLine } from "../../../../lib/text.ts";
import type { Candidate } from "../../../domain/graph.ts";
import { sentencesOf } from "../../../prompting/replies/read-conclusion.ts";
import { numbersIn, resultOf } from "../../shared/numbers.ts";

/** Beyond this, the rest of a chain is left uncut. It is then neither confirmed nor refuted. */
const MAX_STEPS = 100;
/** A heading's marks, a bullet, a comment's slashes, or a number such as "Step 2:" or "Q3.". */
const LEAD = /^(?:[#>]+ ?|[-*•] |\/\/ ?|(?:step ?|q)\d{1,2}[.:)] ?|\d{1,2}[.)] )+/i;
const FEW_WORDS = 3;

/** A step as it was cut from a solution, before anything has accepted it. */
export interface CutStep extends Omit<Candidate, "depends_on"> {
  /** The number that it works out, if any. */
  result: number | null;
  /** The places, in its own solution, of the steps whose results it uses. */
  uses: number[];
  /** Why a checker rejected it. */
  fault?: string | undefined;
}

/** A step for each sentence of a chain, linked to the earlier ones whose results it names. */
export function cutChain(text: string, given: ReadonlySet<number>): CutStep[] {
  const claims = sentencesOf(text.replace(/(?<![\d)] ?)\*\*|\*\*(?! ?[\d(])/g, ""))
    .map((sentence) => oneLine(sentence).replace(LEAD, ""))
    .filter((claim) => claim !== "");
  const placeOfResult = new Map<number, number>();
  return claims.slice(0, MAX_STEPS).map((claim, place) => {
    const result = resultOf(claim, (value) => given.has(value) || placeOfResult.has(value));
    const uses = [...new Set(numbersIn(claim).flatMap((value) => placeOfResult.get(value) ?? []))];
    if (result !== null) placeOfResult.set(result, place);
    // A bare sum is explained by the sentence before it.
    const isBare = (claim.match(/(?<!\\)\b\p{L}{2,}/gu) ?? []).length < FEW_WORDS;
    return { claim, rationale: (isBare && claims[place - 1]) || "", formal: null, citations: [], result, uses };
  });
}

/** The places of a step and of all that depend on it. */
export function withDependants(steps: readonly CutStep[], place: number): Set<number> {
  const found = new Set([place]);
  for (const [later, { uses }] of steps.entries()) if (uses.some((used) => found.has(used))) found.add(later);
  return found;
}
