import type { Task } from "../../domain/task.ts";
import { assignmentFor } from "../../prompting/step-rules.ts";
import { TRANSLATION, TRANSLATION_CLAIM } from "./translation.ts";

const RULES =
  "Use the premises alone. The answer is True if the conclusion follows, False if its opposite follows, and Unknown if neither does.";

const OWLS = "Premises:\nEvery owl is a bird.\nNo bird is a fish.\nHoot is an owl.\nConclusion: Hoot is a fish.";
const OWL_FORMULAS = ["∀x (Owl(x) → Bird(x))", "∀x (Bird(x) → ¬Fish(x))", "Owl(hoot)"];
const CHESS =
  "Premises:\nAnyone who plays chess is either calm or bold, but not both.\nSome chess players know Lev.\nConclusion: Lev is not bold.";
const CHESS_FORMULAS = ["∀x (PlaysChess(x) → (Calm(x) ⊕ Bold(x)))", "∃x (PlaysChess(x) ∧ Knows(x, lev))"];
const OWL_STEPS = "s1: Hoot is a bird.\ns2: Hoot is not a fish. | uses: s1";
const CHESS_STEP = "No premise says that Lev plays chess, so he may be bold or not.";
const ASSIGNMENT = assignmentFor(4, false);

const translation = (premises: string[], conclusion: string): string =>
  `Premises:\n${premises.join("\n")}\nConclusion: ${conclusion}`;
const translationToJudge = (premises: string[], conclusion: string): string =>
  `${TRANSLATION_CLAIM}. | ${TRANSLATION}: Premises: ${premises.join("; ")} Conclusion: ${conclusion}`;

export const plainLogicRoles: Task["plainRoles"] = {
  cot: {
    // A small model answers False whenever the conclusion "does not follow", unless it is told the difference.
    instruction:
      "Use the premises alone, and reason step by step. The answer is True if the conclusion follows from them, " +
      "False if they contradict it, and Unknown if they neither prove nor contradict it.",
    max_tokens: 1024,
  },
};

export const logicRoles: Task["roles"] = {
  translator: {
    instruction:
      "Write each premise, then the conclusion, as one first-order formula a line, with ∀ ∃ ¬ ∧ ∨ ⊕ → ↔ = and brackets. " +
      "Use the same name for the same thing throughout. Add nothing, leave nothing out, and do not solve the problem.",
    demos: [
      { input: { problem: OWLS }, output: { translation: translation(OWL_FORMULAS, "Fish(hoot)") } },
      { input: { problem: CHESS }, output: { translation: translation(CHESS_FORMULAS, "¬Bold(lev)") } },
    ],
  },
  proposer: {
    instruction:
      `${RULES} A step is one new fact that follows from the premises and earlier steps. ` +
      "Write each as `c1: claim | uses: ids of the steps it needs, or none | why: what it is for`. " +
      "If the premises leave the conclusion open, say so as a step.",
    demos: [
      {
        input: { problem: OWLS, assignment: ASSIGNMENT },
        output: {
          proposed_steps:
            "c1: Hoot is a bird. | uses: none | why: every owl is\nc2: Hoot is not a fish. | uses: c1 | why: no bird is",
        },
      },
      {
        input: { problem: CHESS, assignment: ASSIGNMENT },
        output: { proposed_steps: `c1: ${CHESS_STEP} | uses: none | why: the conclusion is open` },
      },
    ],
    max_tokens: 400,
  },
  verifier: {
    instruction:
      "Judge one step by the premises alone. A translation is correct if each formula says what its sentence says " +
      "and none is missing or added, whether or not the conclusion follows.",
    demos: [
      {
        input: { problem: OWLS, candidate_step: translationToJudge(OWL_FORMULAS, "Fish(hoot)") },
        output: { reason: "Each of the three premises and the conclusion matches its formula.", verdict: "valid" },
      },
      {
        input: { problem: CHESS, candidate_step: translationToJudge(CHESS_FORMULAS, "Bold(lev)") },
        output: { reason: "The conclusion says that Lev is not bold, but its formula has no ¬.", verdict: "invalid" },
      },
      {
        input: { problem: CHESS, candidate_step: "Lev plays chess." },
        output: { reason: "Chess players know Lev, but no premise says that he plays.", verdict: "invalid" },
      },
      {
        input: { problem: OWLS, candidate_step: "Hoot is a bird." },
        output: { reason: "Hoot is an owl, and every owl is a bird.", verdict: "valid" },
      },
    ],
  },
  reporter: {
    instruction: `${RULES} Decide whether the accepted steps already show which. Unknown is an answer, so never say insufficient.`,
    demos: [
      {
        input: { problem: OWLS, accepted_steps: "s1: Hoot is a bird." },
        output: { explanation: "s1 says nothing of fish.", status: "missing", missing: "Whether Hoot is a fish." },
      },
      {
        input: { problem: OWLS, accepted_steps: OWL_STEPS },
        output: { explanation: "s2 is the opposite.", status: "answered", answer: "False", used_steps: "s1, s2" },
      },
      {
        input: { problem: CHESS, accepted_steps: `s1: ${CHESS_STEP}` },
        output: { explanation: "s1 leaves it open.", status: "answered", answer: "Unknown", used_steps: "s1" },
      },
    ],
    max_tokens: 300,
  },
  cot: {
    instruction: `${RULES} Reason step by step.`,
    demos: [
      {
        input: { problem: OWLS },
        output: { reasoning: "Hoot is an owl, so a bird, so not a fish. That is the opposite.", answer: "False" },
      },
      { input: { problem: CHESS }, output: { reasoning: CHESS_STEP, answer: "Unknown" } },
      {
        input: { problem: OWLS.replace("Hoot is a fish.", "Some bird is an owl.") },
        output: { reasoning: "Hoot is an owl, so also a bird. That is the conclusion.", answer: "True" },
      },
    ],
    max_tokens: 600,
  },
  direct: {
    instruction: RULES,
    demos: [
      { input: { problem: OWLS }, output: { answer: "False" } },
      { input: { problem: CHESS }, output: { answer: "Unknown" } },
      { input: { problem: OWLS.replace("Hoot is a fish.", "Hoot is a bird.") }, output: { answer: "True" } },
    ],
    max_tokens: 100,
  },
};
