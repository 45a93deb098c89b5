import type { EvidenceClass } from "./evidence.ts";

/** Each class of evidence in a sentence, for the command and the console. */
export const EVIDENCE_MEANINGS: Record<EvidenceClass, string> = {
  proved: "Checkers alone establish this answer. No model's word is needed.",
  own_check: "It passed the program's own check, which is no proof.",
  two_kinds_agree: "Two solutions of different kinds reached it apart, and any other answer was refuted.",
  steps_checked: "A checker passed its steps, but a model put the problem's words into formal form.",
  steps_judged: "It rests on steps that only a model checked, and a model can be wrong.",
  one_kind_agrees: "Solutions of one kind agree on it, but those often share a mistake.",
  one_solution: "Nothing verified it. It is only a model's word.",
  agree_after_dispute: "Two solutions agree on it, but another gave a different answer.",
  no_agreement: "No two solutions agree, so this is only the first that nothing refuted.",
  no_answer: "There is no answer.",
};
