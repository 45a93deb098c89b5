import { ownCheckSettings } from "../../engine/checkers/own-check.ts";
import { invalidField, ServiceError } from "../common/errors.ts";
import { isoTime, newId } from "../common/ids.ts";
import { violates } from "../db/index.ts";
import { type RolloutRow, rollouts } from "../db/tables/rollouts.ts";
import { getProgram } from "../programs/programs.ts";
import { getVersion } from "../programs/versions.ts";
import type { Caller } from "../tenants/caller.ts";
import { endSupersededRollout } from "./analyze.ts";
import { recordDecision } from "./change.ts";
import { NEW_ANALYSIS } from "./decide.ts";
import { extendHistory } from "./evidence.ts";
import type { ParsedRolloutRequest } from "./schemas.ts";

export async function createRollout(caller: Caller, name: string, request: ParsedRolloutRequest): Promise<RolloutRow> {
  const { deadline_seconds, ...settings } = request;
  const program = await getProgram(caller, name);
  const candidate = await getVersion(caller, program, request.version);
  if (candidate.version === program.live_version) throw invalidField("version", "It is live already. Name another.");
  const live = await getVersion(caller, program, program.live_version);
  const [check, liveCheck] = [candidate, live].map(({ config }) => ownCheckSettings.parse(config.task).check);
  await endSupersededRollout(caller, name);

  const now = Date.now();
  const rollout: RolloutRow = {
    ...settings,
    id: newId("rol"),
    tenant_id: caller.tenantId,
    program: name,
    baseline_version: live.version,
    status: "active",
    share: Math.min(...settings.shares),
    salt: crypto.randomUUID(),
    shares_check: check !== null && check === liveCheck,
    revision: newId("rev"),
    counted_to: 0,
    holds_units: true,
    visited_at: now,
    created_at: isoTime(now),
    deadline_at: isoTime(now + deadline_seconds * 1000),
    finished_at: null,
    analysis: NEW_ANALYSIS,
    history: [],
  };
  rollout.history = extendHistory(rollout, rollout.created_at);
  const reason = `Version ${candidate.version} is the canary, against ${live.version}.`;
  try {
    await caller.db.batch([
      caller.db.insert(rollouts).values(rollout),
      ...recordDecision(caller, rollout, { action: "started", reason }),
    ]);
  } catch (error) {
    if (!violates(error, "UNIQUE")) throw error;
    throw new ServiceError("rollout_active", "The program has a rollout going. Promote it or roll it back first.");
  }
  return rollout;
}
