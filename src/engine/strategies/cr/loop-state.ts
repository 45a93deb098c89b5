import { oneLine } from "../../../lib/text.ts";
import type { Candidate, Rejection, Step } from "../../domain/graph.ts";
import type { Assignment, Progress } from "../../domain/task.ts";
import { showCitation } from "../../prompting/replies/read-citations.ts";

/** All that one loop knows. A replay builds it again from the journal. */
export interface LoopState extends Progress {
  steps: Step[];
  /** The session's earlier steps. One joins `steps` when it is first used. */
  earlier: readonly Step[];
  rejected: Rejection[];
  assignments: Assignment[];
  /** What the Reporter last found missing. */
  gaps: string[];
  /** Answers that the task's check refuted, with its reasons. */
  refutations: string[];
  /** What became of each thing that a candidate has said, by its identity. */
  decided: Map<string, Step | Rejection>;
}

export function emptyLoopState(): LoopState {
  return { steps: [], earlier: [], rejected: [], assignments: [], gaps: [], refutations: [], decided: new Map() };
}

/** Equal for candidates that differ only in case, spacing or a final full stop. */
export function textIdentity({ claim, formal, citations }: Candidate): string {
  const words = oneLine(claim.toLowerCase()).replace(/ (?=\W)|(?<=\W) |\.$/g, "");
  return [words, ...(formal ? [formal.source] : []), ...citations.map(showCitation)].join("\n");
}
