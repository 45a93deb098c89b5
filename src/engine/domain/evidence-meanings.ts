import type { Evidence, EvidenceClass } from "./evidence.ts";
import type { Step } from "./graph.ts";
import type { Solution } from "./solution.ts";
import type { Verification } from "./verification.ts";

interface Labelled {
  status: string;
  verification: Verification;
  evidence: Evidence;
  /** Those that the answer rests on. */
  steps: readonly Pick<Step, "verified_by">[];
}

const LIST = new Intl.ListFormat("en-GB");

const MEANINGS: Record<EvidenceClass, (run: Labelled) => string> = {
  proved: () => "Checkers alone establish this answer. No model's word is needed.",
  own_check: () => "It passed the program's own check, which is no proof.",
  two_kinds_agree: ({ evidence: { solutions }, status, verification }) => {
    const others = solutions.some(({ agrees }) => !agrees)
      ? "Every other answer was refuted."
      : "None gave another answer.";
    const isUncounted = status === "completed" && verification === "none";
    const note = isUncounted ? " That earns a label only in solutions mode." : "";
    return `Two solutions of different kinds, ${kindsOf(solutions)}, reached it apart. ${others}${note}`;
  },
  steps_checked: () => "A checker passed its steps, but a model put the problem's words into formal form.",
  steps_judged: whyJudged,
  one_kind_agrees: () => "Solutions of one kind agree on it, but those often share a mistake.",
  one_solution: ({ steps }) =>
    steps.length === 0
      ? "Nothing verified it. It is only a model's word."
      : "Some steps on the way were accepted, but nothing verified the answer itself.",
  agree_after_dispute: () => "Two solutions agree on it, but another gave a different answer.",
  no_agreement: () => "No two solutions agree, so this is only the first that nothing refuted.",
  no_answer: () => "There is no answer.",
};

/** Why a run has its label, for the command and the console. */
export function explainEvidence(run: Labelled): string {
  return MEANINGS[run.evidence.class]?.(run) ?? "It has a class of a newer release.";
}

function kindsOf(solutions: readonly Solution[]): string {
  const agreeing = solutions.filter(({ agrees, saw_answer }) => agrees && !saw_answer);
  return LIST.format(new Set(agreeing.map(({ kind }) => (kind === "draft" ? "your draft" : `a ${kind}`))));
}

function whyJudged({ steps }: Labelled): string {
  const unchecked = steps.filter(({ verified_by }) => verified_by === "model").length;
  if (unchecked === steps.length) return "It rests on steps that only a model checked, and a model can be wrong.";
  if (unchecked > 0) return `Only a model checked ${unchecked} of its ${steps.length} steps, and a model can be wrong.`;
  return "A checker passed its steps, but only a model judged that they fit the problem and give this answer.";
}
