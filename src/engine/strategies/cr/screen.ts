import type { Candidate, Rejection, Step } from "../../core/graph.ts";
import { oneLine } from "../../core/text.ts";

/** The step that each decided candidate of a reply stands for; null where it was rejected. */
export type Resolved = Map<string, Step | null>;

/** The accepted steps that a candidate depends on, or the reason why it has no footing. */
export function dependenciesOf(candidate: Candidate, steps: readonly Step[], resolved: Resolved): Step[] | string {
  const dependencies = new Set<Step>();
  for (const id of candidate.depends_on) {
    const step = resolved.get(id) ?? steps.find((each) => each.id === id);
    if (!step) return `It depends on ${id}, which was not accepted.`;
    dependencies.add(step);
  }
  return [...dependencies];
}

/** Equal for candidates that differ only in case, spacing or a final full stop. */
export function textIdentity({ claim, formal }: Candidate): string {
  const words = oneLine(claim.toLowerCase()).replace(/ (?=\W)|(?<=\W) |\.$/g, "");
  return formal ? `${words}\n${formal.source}` : words;
}

export function duplicateReason(earlier: Step | Rejection): string {
  return "id" in earlier ? `It repeats ${earlier.id}.` : `It was already rejected. ${earlier.reason}`;
}
