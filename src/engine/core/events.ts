import type { Candidate, Rejection, Step } from "./graph.ts";
import type { Route } from "./route.ts";

export interface ReportEventData {
  status: "answered" | "missing" | "insufficient" | "refuted";
  answer: string | null;
  gaps: string[];
  step_ids: string[];
}

/** Where in a run a candidate was offered. Its verdict carries the same mark. */
export interface CandidateMark {
  iteration: number;
  candidate: string;
}

export type EngineEvent =
  | { type: "run.routed"; data: Route }
  | { type: "step.proposed"; data: Candidate & CandidateMark }
  | { type: "step.accepted"; data: Step & CandidateMark }
  | { type: "step.rejected"; data: Rejection & CandidateMark }
  | { type: "report.created"; data: ReportEventData };
