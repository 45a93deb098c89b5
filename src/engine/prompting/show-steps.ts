import { clip, oneLine } from "../../lib/text.ts";
import type { Candidate, Rejection, Step } from "../domain/graph.ts";
import { showProgram } from "./replies/code-blocks.ts";
import { showCitation } from "./replies/read-citations.ts";

const MAX_REASON_LENGTH = 240;

/** In the form that the Proposer writes, its words on one line, so that a claim cannot pose as a field or another step. */
export function showCandidate({ claim, depends_on, formal, citations }: Candidate): string {
  const parts = [claim];
  if (depends_on.length > 0) parts.push(`uses: ${depends_on.join(", ")}`);
  parts.push(...citations.map(showCitation));
  if (formal?.kind === "program") return `${oneLine(parts.join(" | "))}\n${showProgram(formal.source)}`;
  if (formal && formal.source !== claim) parts.push(`${formal.kind}: ${formal.source}`);
  return oneLine(parts.join(" | "));
}

export function showStep(step: Step): string {
  return `${step.id}: ${showCandidate(step)}`;
}

export function showRejection({ claim, formal, reason }: Rejection): string {
  const line = oneLine(`${claim} | rejected: ${clip(reason, MAX_REASON_LENGTH)}`);
  return formal?.kind === "program" ? `${line}\n${showProgram(formal.source)}` : line;
}
