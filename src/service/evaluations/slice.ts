import { eq } from "drizzle-orm";
import { type EvaluationRow, evaluationResults, evaluations } from "../db/tables/evaluations.ts";
import type { Caller } from "../tenants/caller.ts";
import { addSpent, allow, together } from "./budget.ts";
import { owedSlots } from "./owed.ts";
import { armOf, type Progress, type Slot, stopAt, totalRuns } from "./progress.ts";
import { type Closed, type SlotContext, workOn } from "./slot.ts";

/** A run costs about ten of the 1,000 queries that D1 allows an invocation. */
const RUNS_A_SLICE = 64;
/** Asking the grader takes up to four more. */
const GRADED_RUNS_A_SLICE = 48;
/** Keeps the polls of 32 runs well within an invocation's 10,000 subrequests. */
const SLICE_MS = 2 * 60_000;

const KEY = (["evaluation_id", "position", "arm", "repeat"] as const).map((name) => evaluationResults[name]);

type Work = Promise<{ slot: Slot; closed: Closed | null }>;

/**
 * Does one alarm's share of an evaluation. It leaves nothing running in this object, and the runs go on in their
 * sessions meanwhile. A fault is thrown once the other slots have paused.
 */
export async function runSlice(
  progress: Progress,
  given: Pick<SlotContext, "caller" | "row" | "baseline" | "save">,
): Promise<void> {
  const { caller, row, save } = given;
  const endsAt = Date.now() + SLICE_MS;
  const working = new Map<Slot, Work>();
  const faults: unknown[] = [];
  const most = row.grader ? GRADED_RUNS_A_SLICE : RUNS_A_SLICE;
  // One more than the slice can open, so that an empty list means the end.
  const owed = await owedSlots(caller, row, progress.nextSlot, most + 1);
  progress.nextSlot = owed[0] ?? totalRuns(row);
  let begun = 0;
  const isPausing = (): boolean => faults.length > 0 || begun >= most || Date.now() >= endsAt;
  const context: SlotContext = { ...given, isPausing, isStopping: () => progress.stop !== null };
  const noteFault = (error: unknown): null => {
    faults.push(error);
    return null;
  };
  const begin = (slot: Slot): void => {
    begun++;
    working.set(
      slot,
      workOn(slot, context)
        .catch(noteFault)
        .then((closed) => ({ slot, closed })),
    );
  };

  progress.open.forEach(begin);
  while (true) {
    while (!isPausing()) {
      const slot = openSlot(progress, row, owed);
      save();
      if (!slot) break;
      begin(slot);
    }
    if (working.size === 0) break;
    const { slot, closed } = await Promise.race(working.values());
    working.delete(slot);
    if (closed) await closeSlot(caller, progress, slot, closed).then(save, noteFault);
  }
  if (faults.length > 0) throw faults[0];
}

function openSlot(progress: Progress, row: EvaluationRow, owed: number[]): Slot | null {
  const { nextSlot: number, open, spent, stop } = progress;
  if (stop || number >= totalRuns(row) || open.length >= row.concurrency) return null;
  const held = open.map((slot) => slot.allowance);
  const allowance = allow(together(armOf(row, number).allowance, row.grader?.allowance), row.budget, spent, held);
  if (allowance === "wait") return null;
  if (typeof allowance === "string") {
    progress.stop = stopAt(allowance);
    return null;
  }
  const slot = { number, allowance };
  owed.shift();
  progress.nextSlot = owed[0] ?? totalRuns(row);
  open.push(slot);
  return slot;
}

/** D1 first. After a crash between the two, the slot is closed again and the same values are written. */
async function closeSlot({ db }: Caller, progress: Progress, slot: Slot, closed: Closed): Promise<void> {
  const totals = { done: progress.done + (closed.result ? 1 : 0), spent: addSpent(progress.spent, closed.spent) };
  const { result } = closed;
  await db.batch([
    db.update(evaluations).set(totals).where(eq(evaluations.id, progress.id)),
    // A retry replaces the result that was left out.
    ...(result ? [db.insert(evaluationResults).values(result).onConflictDoUpdate({ target: KEY, set: result })] : []),
  ]);
  Object.assign(progress, totals);
  progress.open = progress.open.filter((other) => other !== slot);
  progress.stop ??= closed.stop ?? null;
  progress.faults = 0;
}
