import type { RiskPolicy } from "../../engine/domain/reliability.ts";
import { certifiedCut } from "../../stats/risk-control.ts";
import { invalidField } from "../common/errors.ts";
import type { Live } from "../programs/live.ts";
import type { Program } from "../programs/schemas.ts";
import { getCalibratedVersion } from "../programs/versions.ts";
import type { Caller } from "../tenants/caller.ts";
import { classesPassedBy, cutsOf, reliabilityOf, whyUncertified } from "./cuts.ts";
import { currentSetup, staleness } from "./setup.ts";

/** What a calibration needs to know of a run. */
export interface Asked {
  maxRisk: number | null;
  strategy: string;
  hasDraft: boolean;
  /** A rollout chose its version, and not the caller. */
  isPlaced: boolean;
}

/** Null where no calibration bears on the run. Where one cannot vouch for it, `max_risk` sends it to review. */
export async function riskPolicyFor(
  caller: Caller,
  program: Program,
  version: Live["version"],
  asked: Asked,
): Promise<RiskPolicy | null> {
  const { calibration, config } = version;
  // A caller cannot know that its run went to a canary, so the live version's bound must hold there too.
  const inherits = asked.isPlaced && version.version !== program.live_version && !calibration?.max_risk;
  const live = inherits ? (await getCalibratedVersion(caller, program, program.live_version)).calibration : null;
  const maxRisk = asked.maxRisk ?? calibration?.max_risk ?? live?.max_risk ?? null;
  if (!calibration) {
    if (maxRisk === null) return null;
    const lack = `Version ${version.version} of ${program.name} has no calibration`;
    if (live)
      return { reliability: null, certified: [], warnings: [`${lack}, so this run of the canary needs review.`] };
    throw invalidField("max_risk", `${lack}. Make one with: cairn program calibrate ${program.name} --dataset NAME`);
  }
  const { classes } = calibration;
  const mismatch = staleness(calibration, currentSetup(caller.env, config)) ?? whyUnmeasured(config.strategy, asked);
  if (mismatch) return { reliability: null, certified: maxRisk === null ? null : [], warnings: [mismatch] };

  const reliability = Object.fromEntries(classes.map((count) => [count.class, reliabilityOf(count)]));
  if (maxRisk === null) return { reliability, certified: null, warnings: [] };
  const cut = certifiedCut(cutsOf(classes), maxRisk);
  return { reliability, certified: classesPassedBy(cut), warnings: cut ? [] : [whyUncertified(classes, maxRisk)] };
}

function whyUnmeasured(measured: string, { hasDraft, strategy }: Asked): string | null {
  if (hasDraft) return "The calibration did not measure runs with a draft, so it says nothing of this one.";
  if (strategy === measured) return null;
  return `The calibration measured the strategy ${measured}, so it says nothing of a run with ${strategy}.`;
}
