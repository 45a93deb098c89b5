import { verificationOf } from "../../domain/evidence.ts";
import type { Outcome } from "../../domain/outcome.ts";
import { meets } from "../../domain/verification.ts";

/** Falls back to a cheap answer if the later strategy did no better. Null if the later outcome should stand. */
export function fallBack(cheap: Outcome, later: Outcome): Outcome | null {
  const strength = verificationOf(cheap);
  if (strength !== "none") {
    return later.stopReason === "answered" && meets(verificationOf(later), strength) ? null : cheap;
  }
  // "The problem lacks a fact" is a real result, and beats an unchecked cheap answer.
  if (later.answer !== null || later.stopReason === "insufficient_information") return null;
  return { ...cheap, stopReason: later.stopReason === "refuted" ? "stuck" : later.stopReason, gaps: later.gaps };
}
