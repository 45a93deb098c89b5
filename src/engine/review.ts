import type { EvidenceClass } from "./domain/evidence.ts";
import type { RiskPolicy } from "./domain/reliability.ts";
import type { CrMode } from "./domain/solution.ts";
import { meets, type Verification } from "./domain/verification.ts";
import type { RunResult } from "./result.ts";

/** The settings of a version that send a run to review. An older stored config may lack them. */
export interface ReviewSettings {
  min_verification?: Verification;
  cr?: { mode?: CrMode };
}

/** Whether a version sends a run with this label to review, whatever its calibration says. */
export function versionWantsReview(
  settings: ReviewSettings,
  found: EvidenceClass,
  verification: Verification,
): boolean {
  const isUnsettled = settings.cr?.mode === "solutions" && found === "no_agreement";
  return isUnsettled || !meets(verification, settings.min_verification ?? "none");
}

/** The class that a run counts under in a calibration. A best effort, from a run that was cut short, is no answer. */
export function calibratedClass({ stop_reason, evidence }: Pick<RunResult, "stop_reason" | "evidence">): EvidenceClass {
  return stop_reason === "answered" ? evidence.class : "no_answer";
}

/** Says how far a run that has ended, in whatever way, can be trusted, and whether a person should look at it. */
export function assess(result: RunResult, settings: ReviewSettings, policy?: RiskPolicy | null): RunResult {
  const found = calibratedClass(result);
  const measured = found === "no_answer" ? null : policy?.reliability;
  const reliability = measured?.[found] ?? null;
  const warnings = [...result.warnings, ...(policy?.warnings ?? [])];
  if (measured && !reliability) {
    warnings.push(`The calibration had no run with the evidence ${found}, so this run has no reliability.`);
  }
  const needs_review =
    versionWantsReview(settings, result.evidence.class, result.verification) ||
    result.draft?.verdict === "unsettled" ||
    policy?.certified?.includes(found) === false;
  return { ...result, reliability, needs_review, warnings };
}
