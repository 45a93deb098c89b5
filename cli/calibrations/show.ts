import type { Calibration } from "../../client/index.ts";
import { describeCut, describeItems } from "../../src/service/calibrations/describe.ts";
import { percent } from "../../src/service/evaluations/conclusion.ts";
import { table } from "../output.ts";
import { plotRisk } from "./plot.ts";

export function showCalibration(calibration: Calibration): string {
  const { program, version, classes, cuts, cut: chosen, warnings } = calibration;
  const byClass = classes.map(({ class: name, items, estimate, interval }) => {
    return [name, items, percent(estimate), interval.map(percent).join(" to ")];
  });
  const byCut = cuts.map(({ class: name, share, wrong, passed, certified_risk }) => {
    const mark = name === chosen?.class ? "<- chosen" : "";
    return [name, percent(share), `${wrong} of ${passed}`, percent(certified_risk), mark];
  });
  const parts = [
    `${program}@${version}: ${describeItems(calibration)}`,
    table([["EVIDENCE", "ITEMS", "RIGHT", "95% INTERVAL"], ...byClass]),
    cuts.length > 0 && table([["PASS DOWN TO", "PASSED", "WRONG", "CERTIFIED RISK", ""], ...byCut]),
    cuts.length > 0 && plotRisk(calibration),
    describeCut(calibration),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
  return parts.filter(Boolean).join("\n\n");
}
