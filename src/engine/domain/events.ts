import type { Candidate, Rejection, Step } from "./graph.ts";
import type { Route } from "./route.ts";
import type { WrittenSolution } from "./solution.ts";

/** Which of a run's loops an event comes from, counted from 1, where there are several. */
export interface LoopMark {
  round?: number;
  branch?: number;
}

export interface ReportEventData extends LoopMark {
  status: "answered" | "missing" | "insufficient" | "refuted";
  answer: string | null;
  gaps: string[];
  step_ids: string[];
}

/** Where in a run a candidate was offered. Its verdict carries the same mark. */
export interface CandidateMark extends LoopMark {
  /** In `solutions` mode, the number of the solution that it was cut from. */
  iteration: number;
  candidate: string;
}

/** What is needed to compare solutions step by step. The events of runs from earlier releases lack it. */
export interface Working {
  /** As code cut them. Their `candidate` names are `c1`, `c2` and so on. */
  steps?: { claim: string; result: number | null }[];
  /** The numbers that it worked out, without their signs. */
  reached?: number[];
}

export type EngineEvent =
  | { type: "run.routed"; data: Route }
  | { type: "solution.proposed"; data: WrittenSolution & Working & LoopMark & { number: number } }
  | { type: "step.proposed"; data: Candidate & CandidateMark }
  | { type: "step.accepted"; data: Step & CandidateMark }
  | { type: "step.reused"; data: Step & LoopMark }
  | { type: "step.rejected"; data: Rejection & CandidateMark }
  | { type: "report.created"; data: ReportEventData };
