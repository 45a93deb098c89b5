import { ServiceError } from "../common/errors.ts";
import type { RolloutRow } from "../db/tables/rollouts.ts";
import { getProgram } from "../programs/programs.ts";
import type { Caller } from "../tenants/caller.ts";
import { endSupersededRollout } from "./analyze.ts";
import { changeRollout } from "./change.ts";
import { findOpenRollout, getRolloutRow, readRollout } from "./read.ts";
import type { Rollout, RolloutCommand } from "./schemas.ts";

const COMMANDS = {
  pause: { action: "paused", status: "paused", reason: "Paused by hand." },
  resume: { action: "resumed", status: "active", reason: "Resumed by hand." },
  promote: { action: "promoted", status: "promoted", reason: "Promoted by hand." },
  rollback: { action: "rolled_back", status: "rolled_back", reason: "Rolled back by hand." },
} as const;

/** Each try that is lost means that another change was made, so few are ever needed. */
const MAX_TRIES = 10;

/** A command that has already taken effect changes nothing. */
export async function commandRollout(caller: Caller, id: string, command: RolloutCommand): Promise<Rollout> {
  const { action, status, reason } = COMMANDS[command];
  let rollout = await getRolloutRow(caller, id);
  if (command === "rollback" && rollout.status === "promoted") return undoPromotion(caller, rollout);
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    if (rollout.status === status) return readRollout(caller, rollout);
    if (rollout.finished_at !== null) throw hasEnded(rollout);
    const ruling = { action, reason };
    const changed = await changeRollout(caller, rollout, { liveVersion: rollout.baseline_version, ruling });
    if (changed) return readRollout(caller, changed);
    await endSupersededRollout(caller, rollout.program);
    rollout = await getRolloutRow(caller, id);
  }
  throw new ServiceError("unavailable", "The rollout keeps changing. Try again.");
}

async function undoPromotion(caller: Caller, rollout: RolloutRow): Promise<Rollout> {
  const { id, program, version } = rollout;
  const newer = await findOpenRollout(caller, program);
  const effect = newer && `ended the rollout ${newer.id}, of version ${newer.version}`;
  const reason = `The promotion was undone by hand${effect ? `, which ${effect}` : ""}.`;
  const ruling = { action: "rolled_back", reason } as const;
  const after =
    (await changeRollout(caller, rollout, { liveVersion: version, ruling })) ?? (await getRolloutRow(caller, id));
  if (after.status !== "rolled_back") {
    const { live_version } = await getProgram(caller, program);
    const message = `The live version is ${live_version}, no longer ${version}. Set the one you want by hand.`;
    throw new ServiceError("version_conflict", message);
  }
  await endSupersededRollout(caller, program, `the promotion of ${id} was undone`);
  return { ...(await readRollout(caller, after)), warnings: effect ? [`Undoing the promotion ${effect}.`] : [] };
}

function hasEnded({ status }: RolloutRow): ServiceError {
  const advice = status === "promoted" ? "A rollback sent now undoes that." : "Start another.";
  return new ServiceError("rollout_finished", `The rollout has ended as ${status}. ${advice}`);
}
