import { type CairnClient, CairnError, type Rollout } from "../../client/index.ts";
import type { Report } from "../../optimizer/report.ts";
import { tell } from "../output.ts";
import { type RolloutOptions, rolloutRequest } from "./options.ts";

/** Demos make a winner dearer. The gate has shown by how much, so only a cost well past that rolls it back. */
const TOKEN_HEADROOM = 2;

/** Null where there is no winner. A refusal fails the command, but must not cost the user the report. */
export async function canaryOfWinner(
  { rollouts }: CairnClient,
  { outcome, program, version, gate }: Report,
  options: RolloutOptions,
): Promise<Rollout | null> {
  if (outcome === "no_improvement" || version === null) return null;
  const atGate = gate?.live.per_run.tokens ? gate.candidate.per_run.tokens / gate.live.per_run.tokens : 1;
  const { maxTokenRatio = Math.ceil(TOKEN_HEADROOM * Math.max(1, atGate)) } = options;
  try {
    return await rollouts.create(program, rolloutRequest(version, { ...options, maxTokenRatio }));
  } catch (error) {
    if (!(error instanceof CairnError)) throw error;
    tell(`No canary was started. ${error.message} To try again: cairn rollout start ${program} ${version}`);
    process.exitCode = 1;
    return null;
  }
}
