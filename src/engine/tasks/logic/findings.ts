import { invalid, unknown, valid } from "../../domain/checker.ts";
import type { Candidate, Step } from "../../domain/graph.ts";
import type { AnswerCheck, Decision, Instance, StepCheck } from "../../domain/task.ts";
import { type Label, NO_LABEL, readLabel } from "./labels.ts";
import { isPlainlyFormula } from "./layout.ts";
import type { LogicProblem } from "./problem.ts";
import { relationIn } from "./relation.ts";
import { fingerprint, formulasOf } from "./translation.ts";

export const INCONSISTENT = "The premises are inconsistent: they contradict each other, so no answer is proved.";

/** What the checker can find of a formula. The relation is also the kind of the step's formal form. */
const FINDINGS = new Map<string, { label: Label; words: string }>([
  ["entailed", { label: "True", words: "The premises entail" }],
  ["contradicted", { label: "False", words: "The premises entail the opposite of" }],
  ["independent", { label: "Unknown", words: "The premises neither entail nor rule out" }],
]);

/** A step that is a bare formula says that the premises entail it. */
export function checkFinding(problem: LogicProblem, candidate: Candidate, dependencies: readonly Step[]): StepCheck {
  const { claim } = candidate;
  const formal = candidate.formal ?? (isPlainlyFormula(claim) ? { kind: "entailed", source: claim } : null);
  const finding = formal && FINDINGS.get(formal.kind);
  const premises = formulasOf(problem, dependencies)?.premises;
  if (!formal || !finding || !premises) return { ...unknown("The step or its premises are in words."), whole: false };

  const { verdict, relation, reason } = relationIn(problem, { premises, claim: formal.source });
  if (relation === formal.kind) {
    const words = `${finding.words} ${formal.source} ${fingerprint([premises, candidate.depends_on])}`;
    return { ...valid(reason), whole: true, standard: { claim: words, formal }, identity: formal.source };
  }
  const isRefuted = FINDINGS.has(relation) || (verdict === "invalid" && formal.kind === "entailed");
  return { ...(isRefuted ? invalid(reason) : unknown(reason)), whole: false };
}

export function decide({ problem }: Instance<LogicProblem>, steps: readonly Step[]): Decision | null {
  const formulas = formulasOf(problem, steps);
  if (!formulas) return null;
  const { relation } = relationIn(problem, formulas);
  if (relation === "inconsistent") return { answer: "Unknown", explanation: INCONSISTENT, finding: null };
  const found = FINDINGS.get(relation);
  if (!found) return null;
  const explanation = `${found.words} ${formulas.claim}`;
  const finding: Candidate = {
    claim: explanation,
    rationale: "It answers the problem.",
    depends_on: steps.map(({ id }) => id),
    formal: { kind: relation, source: formulas.claim },
    citations: [],
  };
  return { answer: found.label, explanation, finding };
}

export function checkAnswer(instance: Instance<LogicProblem>, answer: string, steps: readonly Step[]): AnswerCheck {
  const { problem, context } = instance;
  const standard = readLabel(answer);
  if (!standard) return { ...NO_LABEL, conclusive: false };
  const formulas = formulasOf(problem, steps);
  if (!formulas) return { ...unknown("The problem is in words."), conclusive: false, standard };
  const { verdict, relation, reason } = relationIn(problem, formulas);
  const label = FINDINGS.get(relation)?.label;
  if (label === standard) return { ...valid(reason), conclusive: problem.formulas !== null, standard };
  // A context may add a premise, which can settle what the problem's own leave open.
  const isOpen = label === undefined || label === "Unknown";
  const isRefuted = context && isOpen ? false : label !== undefined || (verdict === "invalid" && standard === "True");
  return { ...(isRefuted ? invalid(reason) : unknown(reason)), conclusive: false, standard };
}
