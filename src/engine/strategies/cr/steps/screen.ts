import type { Candidate, Rejection, Step } from "../../../domain/graph.ts";

/** The step that each decided candidate of a reply stands for; null where it was rejected. */
export type Resolved = Map<string, Step | null>;

/** The accepted steps that a candidate depends on, or the reason why one of them is missing. */
export function dependenciesOf(candidate: Candidate, steps: readonly Step[], resolved: Resolved): Step[] | string {
  const dependencies = new Set<Step>();
  for (const id of candidate.depends_on) {
    const step = resolved.get(id) ?? steps.find((each) => each.id === id);
    if (!step) return resolved.has(id) ? dependencyRejected(id) : dependencyMissing(id);
    dependencies.add(step);
  }
  return [...dependencies];
}

const dependencyRejected = (id: string): string => `It depends on ${id}, which was not accepted.`;
const dependencyMissing = (id: string): string => `It depends on ${id}, which does not exist. Offer it without ${id}.`;

/**
 * The rejections worth showing to the Proposer, which tends to copy them. It leaves out those caused by a rejected
 * dependency, and keeps only one for each step that does not exist.
 */
export function instructive(rejections: readonly Rejection[], steps: readonly Step[]): Rejection[] {
  const named = new Set(steps.map(({ id }) => id));
  return rejections.filter(({ rejected_by, depends_on, reason }) => {
    if (rejected_by !== "screen") return true;
    const absent = depends_on.find((id) => reason === dependencyMissing(id));
    if (absent === undefined) return !depends_on.some((id) => reason === dependencyRejected(id));
    const isFirst = !named.has(absent);
    named.add(absent);
    return isFirst;
  });
}

export function duplicateReason(earlier: Step | Rejection): string {
  return "id" in earlier ? `It repeats ${earlier.id}.` : `It was already rejected. ${earlier.reason}`;
}
