import { or } from "drizzle-orm";
import { certifiedCut, riskBound } from "../../stats/risk-control.ts";
import { ServiceError } from "../common/errors.ts";
import { isoTime } from "../common/ids.ts";
import { type StoredCalibration, versions } from "../db/tables/programs.ts";
import { getProgram } from "../programs/programs.ts";
import type { Version } from "../programs/schemas.ts";
import { getCalibratedVersion, isVersion } from "../programs/versions.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { countItems, cutsOf, reliabilityOf, whyUncertified } from "./cuts.ts";
import { measure } from "./measure.ts";
import type { Calibration, CalibrationRequest } from "./schemas.ts";
import { currentSetup, staleness } from "./setup.ts";

export async function calibrate(
  caller: Caller,
  name: string,
  number: number,
  { evaluation_id, max_risk = null }: CalibrationRequest,
): Promise<Calibration> {
  const { db } = caller;
  const version = await getCalibratedVersion(caller, await getProgram(caller, name), number);
  const calibration = { ...(await measure(caller, version, evaluation_id)), max_risk, created_at: isoTime() };
  await db.batch([
    db
      .update(versions)
      .set({ calibration })
      .where(isVersion(caller, name, number)),
    audit(caller, {
      action: "version.calibrated",
      target: name,
      details: { version: number, evaluation_id, max_risk },
    }),
  ]);
  return present(caller, version, calibration);
}

export async function getCalibration(caller: Caller, name: string, number: number): Promise<Calibration> {
  const { calibration, ...version } = await getCalibratedVersion(caller, await getProgram(caller, name), number);
  if (!calibration) throw noCalibration();
  return present(caller, version, calibration);
}

export async function deleteCalibration(caller: Caller, name: string, number: number): Promise<void> {
  const { db } = caller;
  const { calibration } = await getCalibratedVersion(caller, await getProgram(caller, name), number);
  if (!calibration) throw noCalibration();
  await db.batch([
    db
      .update(versions)
      .set({ calibration: null })
      .where(isVersion(caller, name, number)),
    audit(caller, { action: "version.calibration_deleted", target: name, details: { version: number } }),
  ]);
}

/** A calibration belongs to one version, so promoting another one drops the live version's `max_risk`. */
export async function warnOfLostRisk(caller: Caller, name: string, live: number, canary: number): Promise<string[]> {
  const found = await caller.db
    .select({ version: versions.version, calibration: versions.calibration })
    .from(versions)
    .where(or(isVersion(caller, name, live), isVersion(caller, name, canary)));
  const of = (number: number): StoredCalibration | null | undefined =>
    found.find(({ version }) => version === number)?.calibration;
  if (!of(live)?.max_risk || of(canary)?.max_risk) return [];
  return [
    `Version ${live} has a max_risk, and version ${canary} has no calibration with one. Calibrate it before it is promoted, or that bound is lost.`,
  ];
}

function noCalibration(): ServiceError {
  return new ServiceError("not_found", "This version has no calibration.");
}

function present({ env }: Caller, { program, version, config }: Version, stored: StoredCalibration): Calibration {
  const { classes, max_risk } = stored;
  const items = countItems(classes);
  const cuts = cutsOf(classes).map((cut) => ({
    ...cut,
    share: cut.passed / items,
    risk: cut.wrong / cut.passed,
    certified_risk: riskBound(cut),
  }));
  const cut = max_risk === null ? null : certifiedCut(cuts, max_risk);
  const stale = staleness(stored, currentSetup(env, config));
  const uncertified = max_risk !== null && !cut ? whyUncertified(classes, max_risk) : null;
  return {
    ...{ program, version, ...stored, items },
    classes: classes.map((count) => ({ class: count.class, correct: count.correct, ...reliabilityOf(count) })),
    ...{ cuts, cut, stale: stale !== null },
    warnings: [stale, uncertified, ...stored.warnings].filter((warning) => warning !== null),
  };
}
