import type { ProgramConfig } from "../../engine/config.ts";
import { ENGINE_REVISION } from "../../engine/run.ts";
import type { Env } from "../common/env.ts";
import type { Setup } from "../db/tables/programs.ts";
import { modelIdsOf } from "../programs/served-by.ts";

export function currentSetup(env: Env, config: ProgramConfig): Setup {
  return { models: modelIdsOf(env, config), engine_revision: ENGINE_REVISION };
}

/** Why a calibration no longer describes its version's runs. Null while it does. */
export function staleness(measured: Setup, now: Setup): string | null {
  const [before, after] = [measured, now].map(({ models }) => models.join(", "));
  const change =
    before !== after
      ? `${before}, and the version now runs on ${after}`
      : measured.engine_revision !== now.engine_revision &&
        `engine_revision ${measured.engine_revision}, and this is ${now.engine_revision}`;
  return change ? `The calibration is stale: it was measured on ${change}. Calibrate the version again.` : null;
}
