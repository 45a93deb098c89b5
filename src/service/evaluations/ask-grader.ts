import type { ProgramConfig } from "../../engine/config.ts";
import type { RoleInput } from "../../engine/domain/role.ts";
import { gradeByModel } from "../../engine/grade-by-model.ts";
import { graderConfig, graderLimits, graderRole } from "../../engine/grading/by-model/role.ts";
import type { Usage } from "../../engine/runtime/ledger.ts";
import type { Allowance } from "../db/tables/evaluations.ts";
import { meteredCalls } from "../runs/metered-call.ts";
import type { Caller } from "../tenants/caller.ts";
import { addSpent, cutShortAt, NOTHING_SPENT, type Spent, spentBy, whatIsLeft, within } from "./budget.ts";
import { type Grading, type Slot, stopAt, stopIfLasting } from "./progress.ts";

export interface GraderContext {
  caller: Caller;
  /** The baseline's version, by which every arm is graded. */
  baseline: ProgramConfig;
  /** Stores the slots as they now are. */
  save(): void;
  isStopping(): boolean;
}

interface Question {
  input: RoleInput;
  /** The most that the grader may spend on one answer. */
  allowance: Allowance;
  /** What the run took of the slot's allowance. */
  spent: Spent;
}

const STOP_POLL_MS = 250;

/**
 * Has the model grade a slot's answer, with what the run left of the slot's allowance. Each attempt is stored in the
 * slot before it is sent, so one that a crash loses stays charged, and a verdict is never paid for twice.
 */
export async function askGrader(slot: Slot, question: Question, context: GraderContext): Promise<Grading> {
  const { caller, baseline, save, isStopping } = context;
  const earlier = slot.grading ?? { spent: NOTHING_SPENT };
  if (earlier.graded || earlier.stop || isStopping()) return earlier;
  const { input, allowance } = question;
  const granted = within(allowance, whatIsLeft(slot.allowance, addSpent(question.spent, earlier.spent)));
  const config = {
    ...baseline,
    roles: { [graderRole.name]: graderConfig(baseline.task, input) },
    limits: { ...graderLimits(baseline.limits), ...granted, max_cost_usd: granted.max_cost_usd ?? null },
  };
  const keep = (usage: Usage, outcome: Omit<Grading, "spent"> = {}): Grading => {
    slot.grading = { spent: addSpent(earlier.spent, spentBy(usage)), ...outcome };
    save();
    return slot.grading;
  };
  const stopped = new AbortController();
  const timer = setInterval(() => isStopping() && stopped.abort(), STOP_POLL_MS);
  const watch = { cancelled: stopped.signal, onUsage: keep };
  const [call] = await meteredCalls(caller, config, graderRole, [input], watch).finally(() => clearInterval(timer));
  if (!call) throw new Error("The grader's question was not asked.");
  if ("reply" in call) return keep(call.usage, { graded: gradeByModel(call) });
  if (stopped.signal.aborted) return keep(call.usage);
  const limit = cutShortAt(call.error.code, allowance, granted);
  if (limit) return keep(call.usage, { stop: stopAt(limit) });
  return keep(call.usage, { graded: gradeByModel(call), stop: stopIfLasting(call.error) });
}
