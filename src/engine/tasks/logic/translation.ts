import { hashJson } from "../../../lib/json.ts";
import { consistencyOf, type LogicClaim, logicChecker, readClaim } from "../../checkers/logic/index.ts";
import { invalid, unknown, valid } from "../../domain/checker.ts";
import type { Candidate, Step } from "../../domain/graph.ts";
import type { StepCheck } from "../../domain/task.ts";
import { readLayout, showLayout } from "./layout.ts";
import { nameClashIn } from "./names.ts";
import type { LogicProblem } from "./problem.ts";
import { relationIn } from "./relation.ts";

export const TRANSLATION = "translation";
export const TRANSLATION_CLAIM = "These formulas say what the problem says";

/** Ties a step to what it was checked against, so that a receipt in which either changed fails. */
export const fingerprint = (subject: unknown): string => `[${hashJson(subject).slice(0, 12)}]`;

export function translationStep(source: string): Candidate | string {
  const clash = clashBehindUnknown(source);
  if (clash) return `It leaves the conclusion open, but uses one name in two ways: ${clash}.`;
  return {
    claim: `${TRANSLATION_CLAIM}.`,
    rationale: "A checker can decide formulas.",
    depends_on: [],
    formal: { kind: TRANSLATION, source },
    citations: [],
  };
}

/**
 * A name used in two ways can lose a proof but cannot make one, so it matters only where there is none.
 * This is no part of `checkTranslation`, which also decides whether a stored receipt holds.
 */
function clashBehindUnknown(source: string): string | null {
  const formulas = readTranslation(source);
  if (!formulas) return null;
  const read = readClaim(formulas);
  const clash = "fault" in read ? null : nameClashIn([...read.premises, read.claim]);
  return clash && logicChecker.check(formulas).relation === "independent" ? clash : null;
}

/**
 * The checker passes a translation that is well formed and consistent, and gives no Unknown by losing something.
 * Whether it is faithful is for the Verifier.
 */
export function checkTranslation(problem: LogicProblem, source: string): StepCheck {
  const formulas = readTranslation(source);
  if (!formulas) return { ...invalid("It does not list premises and then a conclusion."), whole: false };
  const read = readClaim(formulas, "The conclusion");
  if ("fault" in read) return { ...invalid(read.fault), whole: false };
  const isConsistent = consistencyOf(formulas.premises);
  if (isConsistent === false) return { ...invalid("As translated, the premises are inconsistent."), whole: false };
  const { isLossy, reason } = relationIn(problem, formulas);
  if (isLossy) return { ...invalid(reason), whole: false };
  const verdict = isConsistent ? valid("It is consistent.") : unknown("It may be inconsistent.");
  const standard = {
    claim: `${TRANSLATION_CLAIM}. ${fingerprint([problem.text, formulas])}`,
    formal: { kind: TRANSLATION, source: showLayout(formulas) },
  };
  return { ...verdict, whole: false, standard };
}

/** What follows the conclusion's line is talk. */
function readTranslation(source: string): LogicClaim | null {
  const { premises = [], conclusions: [claim] = [] } = readLayout(source) ?? {};
  return claim ? { premises, claim } : null;
}

/** The caller's formulas, or else those of a translation among the steps. */
export function formulasOf(problem: LogicProblem, steps: readonly Step[]): LogicClaim | null {
  const source = steps.find(({ formal }) => formal?.kind === TRANSLATION)?.formal?.source;
  return problem.formulas ?? (source === undefined ? null : readTranslation(source));
}
