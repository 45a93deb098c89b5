import type { Analysis, Guard, RolloutRow } from "../db/tables/rollouts.ts";
import { getProgram } from "../programs/programs.ts";
import type { Caller } from "../tenants/caller.ts";
import { changeRollout, type Ruling } from "./change.ts";
import { alarmOf, CANARY_UNITS_A_STAGE, decide, observe, scoredShare } from "./decide.ts";
import { readClosedUnits } from "./outcomes.ts";
import { findOpenRollout } from "./read.ts";

const ALARMS: Record<Guard, string> = {
  failures: "The canary ends with no answer more often than the live version.",
  bad_score: "The canary gets more bad scores than the live version.",
  no_good_score: "The canary gets fewer good scores than the live version.",
  tokens: "The canary uses more tokens a run than max_token_ratio allows.",
};

/** Counts the units whose windows have closed, and acts on them. Safe to repeat and to overlap. */
export async function analyzeRollout(caller: Caller, rollout: RolloutRow): Promise<void> {
  if (rollout.finished_at !== null || (await endIfSuperseded(caller, rollout))) return;
  const [now, deadline] = [Date.now(), Date.parse(rollout.deadline_at)];
  const { units, more } = await readClosedUnits(caller.db, rollout, Math.min(now, deadline));

  let { analysis, counted_to } = rollout;
  for (const { position, outcome } of units) {
    if (outcome) analysis = observe(analysis, outcome, rollout);
    counted_to = position;
    if (alarmOf(analysis)) break;
  }
  const ruling = rulingOn(analysis, rollout, now >= deadline && !more);
  if (units.length === 0 && !ruling) return;
  const counted = { analysis, counted_to };
  await changeRollout(asSystem(caller), rollout, { liveVersion: rollout.baseline_version, counted, ruling });
}

/** For after the live version has changed. The rollout stopped serving with that change; this records it. */
export async function endSupersededRollout(caller: Caller, program: string, cause?: string): Promise<void> {
  const open = await findOpenRollout(caller, program);
  if (open) await endIfSuperseded(caller, open, cause);
}

async function endIfSuperseded(caller: Caller, rollout: RolloutRow, cause?: string): Promise<boolean> {
  const { live_version: liveVersion } = await getProgram(caller, rollout.program);
  if (liveVersion === rollout.baseline_version) return false;
  const change = `The live version was changed from ${rollout.baseline_version} to ${liveVersion}`;
  const reason = cause ? `${change}, because ${cause}.` : `${change}.`;
  await changeRollout(asSystem(caller), rollout, { liveVersion, ruling: { action: "inconclusive", reason } });
  return true;
}

function rulingOn(analysis: Analysis, rollout: RolloutRow, isOver: boolean): Ruling | null {
  const verdict = decide(analysis, rollout);
  if (verdict?.action === "rolled_back") return { ...verdict, reason: ALARMS[verdict.guard] };
  const forward = rollout.status === "active" ? verdict?.action : undefined;
  if (forward === "promoted") return { action: forward, reason: "The last stage ended and every guard cleared." };
  if (isOver) return { action: "inconclusive", reason: `The deadline came ${shortOf(analysis, rollout)}.` };
  return forward ? { action: forward, reason: `${CANARY_UNITS_A_STAGE} canary units raised no alarm.` } : null;
}

function shortOf(analysis: Analysis, { status }: RolloutRow): string {
  if (status === "paused") return "while it was paused";
  if (analysis.tests.failures.count === 0) return "with no traffic counted";
  return scoredShare(analysis) === 0 ? "with no quality signal" : "before the evidence was enough";
}

function asSystem(caller: Caller): Caller {
  return { ...caller, actor: "system" };
}
