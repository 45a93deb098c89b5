import { verificationOf } from "../../domain/evidence.ts";
import type { Outcome } from "../../domain/outcome.ts";
import { meets } from "../../domain/verification.ts";

/** What an unrefuted cheap answer makes of a run whose later strategy did no better. Null where that one did. */
export function fallBack(cheap: Outcome, later: Outcome): Outcome | null {
  const strength = verificationOf(cheap);
  if (strength !== "none") {
    return later.stopReason === "answered" && meets(verificationOf(later), strength) ? null : cheap;
  }
  // That the problem does not give enough is a finding, which a guess does not beat.
  if (later.answer !== null || later.stopReason === "insufficient_information") return null;
  return { ...cheap, stopReason: later.stopReason === "refuted" ? "stuck" : later.stopReason, gaps: later.gaps };
}
