import type { Allowance, EvaluationRow, PinnedArm } from "../db/tables/evaluations.ts";
import type { Spent } from "./budget.ts";

export interface EvaluationRef {
  id: string;
  tenantId: string;
}

export type Stop = Pick<EvaluationRow, "status" | "stop_reason" | "error">;

/** One run that the evaluation owes, from when it is decided on until its result is in D1. */
export interface Slot {
  number: number;
  allowance: Allowance;
  /** `maxTokens` is below the allowance where the tenant's daily quota had no more. */
  run?: { id: string; sessionId: string; maxTokens?: number };
}

/** All that the driver stores. It does not grow with the evaluation. */
export interface Progress extends EvaluationRef {
  nextSlot: number;
  open: Slot[];
  done: number;
  spent: Spent;
  /** Alarms in a row that ended in a fault and closed no slot. */
  faults: number;
  stop: Stop | null;
}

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
