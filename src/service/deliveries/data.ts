import type { DeliveryRow } from "../db/tables/webhooks.ts";
import { getEvaluationRow, readEvaluation } from "../evaluations/read.ts";
import { getRolloutRow, readRollout } from "../rollouts/read.ts";
import { getRunRow, readRun } from "../runs/read.ts";
import type { Run } from "../runs/schemas.ts";
import type { Caller } from "../tenants/caller.ts";
import { keepData } from "../webhooks/queue.ts";

/** The object that a delivery is about, as `GET` gave it at the time of the event. */
export async function dataOf(caller: Caller, delivery: DeliveryRow): Promise<object> {
  const { data, run_id, evaluation_id, rollout_id, created_at } = delivery;
  if (data) return data;
  if (run_id) return runAt(caller, run_id, created_at);
  // The copy follows the event in a query of its own, and a crash can come between them.
  const current = evaluation_id
    ? await readEvaluation(caller, await getEvaluationRow(caller, evaluation_id))
    : await readRollout(caller, await getRolloutRow(caller, rollout_id ?? ""));
  return keepData(caller.db, delivery, current);
}

/** Only feedback changes a run that has ended, so its text need not be stored a second time. */
async function runAt(caller: Caller, id: string, time: string): Promise<Run> {
  const row = await getRunRow(caller, id);
  return readRun(caller, row.feedback_at && row.feedback_at > time ? { ...row, feedback_score: null } : row);
}
