import type { RunErrorCode } from "../../engine/domain/errors.ts";
import type { Graded } from "../../engine/grade-run.ts";
import type { Allowance, EvaluationRow, PinnedArm } from "../db/tables/evaluations.ts";
import type { BudgetLimit, Spent } from "./budget.ts";

export interface EvaluationRef {
  id: string;
  tenantId: string;
}

export type Stop = Pick<EvaluationRow, "status" | "stop_reason" | "error">;

/** One run that the evaluation owes, from when it is decided on until its result is in D1. */
export interface Slot {
  number: number;
  /** For the run and its grading. */
  allowance: Allowance;
  /**
   * `maxTokens` is below the allowance where the tenant's daily quota had no more. `isPaid` marks a run from before a
   * retry, which is only graded again.
   */
  run?: { id: string; sessionId: string; maxTokens?: number; isPaid?: true } | undefined;
  grading?: Grading;
}

/** How far the grader's model has got with a slot's answer. */
export interface Grading {
  spent: Spent;
  graded?: Graded;
  stop?: Stop | undefined;
}

/** All that the driver stores. It does not grow with the evaluation. */
export interface Progress extends EvaluationRef {
  /** The evaluation's count of retries, once the driver has read it. */
  retries?: number;
  nextSlot: number;
  open: Slot[];
  done: number;
  spent: Spent;
  /** Alarms in a row that ended in a fault and closed no slot. */
  faults: number;
  stop: Stop | null;
}

/** Every later call would fail the same way. */
const LASTING_ERRORS: readonly string[] = [
  "model_not_configured",
  "model_unauthorized",
  "model_not_found",
  "model_quota_exhausted",
] satisfies RunErrorCode[];

export function totalRuns({ item_count, arms, repeats }: EvaluationRow): number {
  return item_count * arms.length * repeats;
}

/** Slots go item by item, so an evaluation that stops early still has pairs. */
export function placeOf(
  { arms, repeats }: EvaluationRow,
  slot: number,
): { position: number; arm: number; repeat: number } {
  const round = Math.floor(slot / arms.length);
  return { position: Math.floor(round / repeats), arm: slot % arms.length, repeat: (round % repeats) + 1 };
}

export function armOf({ arms }: EvaluationRow, slot: number): PinnedArm {
  return arms[slot % arms.length] ?? arms[0];
}

export function failure({ code, message }: { code: string; message: string }): Stop {
  return { status: "failed", stop_reason: "error", error: { code, message } };
}

export function stopIfLasting(error: { code: string; message: string } | null): Stop | undefined {
  return error && LASTING_ERRORS.includes(error.code) ? failure(error) : undefined;
}

export function stopAt(limit: BudgetLimit): Stop {
  return { status: "incomplete", stop_reason: limit, error: null };
}
