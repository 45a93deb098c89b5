import { OutOfWork, Work } from "../../domain/checker.ts";
import { Elements } from "./elements.ts";
import { type Formula, namesIn } from "./formula.ts";
import { Grounding, Parts } from "./ground.ts";

/** Each search has its own allowance, so that one which cannot end leaves the other its chance. */
const PROOF_STEPS = 3_000_000;
const MODEL_STEPS = 1_500_000;

/** Whether the formulas can all be true at once. Null where neither a model nor a contradiction was found in time. */
export function satisfiable(formulas: readonly Formula[]): boolean | null {
  const [proofWork, modelWork] = [new Work(PROOF_STEPS), new Work(MODEL_STEPS)];
  const parts = new Parts();
  const hasModel = (size: number): boolean | null =>
    unlessOutOfWork(() => {
      const elements = namedElements(formulas, modelWork);
      while (elements.terms.length < size) elements.of({ symbol: `?${elements.terms.length}`, args: [] }, modelWork);
      return new Grounding({ elements, size, isClosed: true }, parts, modelWork).satisfies(formulas);
    });

  const found = unlessOutOfWork(() => {
    const elements = namedElements(formulas, proofWork);
    const named = elements.terms.length;
    for (let round = 0; ; round++) {
      const size = elements.terms.length;
      if (!new Grounding({ elements, size, isClosed: false }, parts, proofWork).satisfies(formulas)) return false;
      // With no new term, every instance has been written out.
      if (elements.terms.length === size || hasModel(named + round)) return true;
    }
  });
  if (found !== null) return found;
  for (let size = 1; ; size += Math.ceil(size / 2)) {
    const modelled = hasModel(size);
    if (modelled !== false) return modelled;
  }
}

/** The constants, or one nameless thing, since something always exists. */
function namedElements(formulas: readonly Formula[], work: Work): Elements {
  work.spend(formulas.length);
  const elements = new Elements();
  for (const { name } of formulas.flatMap(namesIn)) elements.of({ symbol: name, args: [] }, work);
  if (elements.terms.length === 0) elements.of({ symbol: "?0", args: [] }, work);
  return elements;
}

function unlessOutOfWork(search: () => boolean): boolean | null {
  try {
    return search();
  } catch (error) {
    if (error instanceof OutOfWork) return null;
    throw error;
  }
}
