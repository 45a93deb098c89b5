import { type Entry, keyOf, type Progress, type Proposed } from "./progress.ts";

/** A step of a chain. The lists hold the numbers of other solutions. */
export interface Line {
  claim: string;
  /** The ruling on it, where there was one. */
  entry: Entry | undefined;
  /** Those that reached its result too. */
  sharedWith: number[];
  /** Those with another answer, for which this is the first result that they did not reach. */
  partsFrom: number[];
}

export interface Compared {
  solution: Proposed;
  number: number;
  /** Known only once the run has an answer. */
  agrees: boolean | undefined;
  lines: Line[];
}

type Side = Omit<Compared, "lines">;

/** Sets each solution against the others: on which results they agree, and where they part. */
export function compare({ run, solutions, entries }: Progress): Compared[] {
  // Each branch and round counts from 1.
  const hasLoops = solutions.some(({ branch, round }) => branch ?? round);
  const sides = solutions.map((solution, index) => ({
    solution,
    number: hasLoops ? index + 1 : solution.number,
    agrees: run.answer === null ? undefined : run.evidence.solutions[index]?.agrees,
  }));
  // The Verifier rules on prose, where the numbers that turn up are no results.
  const isProse = entries.some(
    ({ mark, step, rejection }) => mark && (step?.verified_by ?? rejection?.rejected_by) === "model",
  );
  const byKey = new Map(entries.flatMap((entry) => (entry.mark ? [[keyOf(entry.mark), entry]] : [])));

  return sides.map((own) => {
    const { kind, steps = [], reached = [], number: iteration, saw_answer } = own.solution;
    const others = isProse ? [] : sides.filter((other) => other !== own);
    const cut = (kind === "chain" || kind === "draft" ? steps : []).map(({ claim, result }, place) => {
      const entry = byKey.get(keyOf({ ...own.solution, iteration, candidate: `c${place + 1}` }));
      const isWorkedOut = result !== null && (entry?.rejection !== undefined || reached.includes(result));
      return { claim, entry, result: isWorkedOut ? result : null };
    });
    // Only the finished run tells whether two answers in different words are the same.
    const rivals = run.status === "running" ? [] : others.filter((other) => isRival(own, other));
    const partings = rivals.map((rival) => ({
      number: rival.number,
      step: cut.find(({ result }) => result !== null && !reaches(rival, result)),
    }));
    const witnesses = saw_answer ? [] : others.filter(({ solution }) => !solution.saw_answer);
    const lines = cut.map((step) => ({
      claim: step.claim,
      entry: step.entry,
      sharedWith: step.entry?.rejection ? [] : numbersOf(witnesses.filter((other) => reaches(other, step.result))),
      partsFrom: numbersOf(partings.filter((parting) => parting.step === step)),
    }));
    return { ...own, lines };
  });
}

function numbersOf(sides: { number: number }[]): number[] {
  return sides.map(({ number }) => number);
}

function reaches({ solution }: Side, result: number | null): boolean {
  return result !== null && (solution.reached ?? []).includes(result);
}

/** One that gives another answer, and has working to compare. */
function isRival(own: Side, { solution, agrees }: Side): boolean {
  const { answer, reached = [], steps = [] } = solution;
  const isSame = (own.agrees && agrees) || own.solution.answer === answer;
  return !isSame && (reached.length > 0 || steps.some(({ result }) => result !== null));
}
