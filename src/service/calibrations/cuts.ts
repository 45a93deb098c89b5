import { EVIDENCE_CLASSES, type EvidenceClass } from "../../engine/domain/evidence.ts";
import type { Reliability } from "../../engine/domain/reliability.ts";
import { itemsToCertify, type Tally } from "../../stats/risk-control.ts";
import { wilsonInterval } from "../../stats/wilson.ts";
import type { ClassCount } from "../db/tables/programs.ts";

export interface GradedRun {
  class: EvidenceClass;
  isCorrect: boolean;
  /** The version sends it to review whatever the risk, so no cut passes it. */
  isHeld: boolean;
}

export type CutTally = Tally & { class: EvidenceClass };

/** The classes that occur, from the strongest. */
export function countClasses(runs: readonly GradedRun[]): ClassCount[] {
  return EVIDENCE_CLASSES.flatMap((name) => {
    const found = runs.filter((run) => run.class === name);
    const passable = found.filter(({ isHeld }) => !isHeld && name !== "no_answer");
    if (found.length === 0) return [];
    return {
      class: name,
      items: found.length,
      correct: found.filter(({ isCorrect }) => isCorrect).length,
      passed: passable.length,
      wrong: passable.filter(({ isCorrect }) => !isCorrect).length,
    };
  });
}

export function reliabilityOf({ correct, items }: ClassCount): Reliability {
  return { estimate: correct / items, interval: wilsonInterval(correct, items), items };
}

/** One cut below each class that has runs to pass, from the strictest. */
export function cutsOf(classes: readonly ClassCount[]): CutTally[] {
  let [passed, wrong] = [0, 0];
  return classes
    .filter((count) => count.passed > 0)
    .map((count) => {
      [passed, wrong] = [passed + count.passed, wrong + count.wrong];
      return { class: count.class, passed, wrong };
    });
}

export function classesPassedBy(cut: CutTally | null): EvidenceClass[] {
  return cut ? EVIDENCE_CLASSES.slice(0, EVIDENCE_CLASSES.indexOf(cut.class) + 1) : [];
}

export function countItems(classes: readonly ClassCount[]): number {
  return classes.reduce((sum, { items }) => sum + items, 0);
}

/** For a `maxRisk` at which no cut is certified: why not, and what it would take. */
export function whyUncertified(classes: readonly ClassCount[], maxRisk: number): string {
  const [cuts, items] = [cutsOf(classes), countItems(classes)];
  const lead = `Nothing is certified at max_risk ${maxRisk}, so every run needs review.`;
  const least = `It takes at least ${itemsToCertify(maxRisk)} items that pass with none wrong`;
  const sizes = cuts.flatMap(({ passed, wrong }) => {
    const needed = itemsToCertify(maxRisk, wrong / passed);
    return needed === null ? [] : Math.ceil((needed * items) / passed);
  });
  const size = Math.min(...sizes.filter((each) => each > items));
  if (Number.isFinite(size)) {
    return `${lead} ${least}. At the rates measured, that is a dataset of about ${size} items, and this one has ${items}.`;
  }
  const [strictest] = cuts;
  if (!strictest) return `${lead} ${least}, and none of these ${items} would pass.`;
  return `${lead} ${least}. Even with the strongest evidence, ${strictest.wrong} of ${strictest.passed} answers were wrong, so improve the version or allow more risk.`;
}
