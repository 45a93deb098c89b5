import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { evidenceSchema } from "../../src/engine/domain/evidence.ts";
import { calibratedClass } from "../../src/engine/review.ts";
import { Random } from "../../src/lib/random.ts";
import { classesPassedBy, countClasses, cutsOf, type GradedRun } from "../../src/service/calibrations/cuts.ts";
import { certifiedCut, riskBound } from "../../src/stats/risk-control.ts";
import { withRecorded } from "./recorded.ts";

const MAX_RISK = 0.05;
const RANDOM_SPLITS = 200;
const LOCAL_RESULTS = new URL("../results/gsm8k-test.csv", import.meta.url);

/** What `max_risk` does on recorded replies: each model's whole curve, and a calibration on half of its rows. */
export async function benchRisk(): Promise<object[]> {
  const replayed = await withRecorded(async (model, rows, play) => {
    const runs: GradedRun[] = [];
    for (const row of rows) {
      const run = await play(row, "cr");
      runs.push({ class: calibratedClass(run), isCorrect: run.isRight, isHeld: run.needs_review });
    }
    const random = new Random(1);
    const splits = Array.from({ length: RANDOM_SPLITS }, () => onOtherHalf(random.shuffled(runs)));
    const mean = (of: (split: HeldOut) => number): number =>
      splits.reduce((sum, each) => sum + of(each), 0) / splits.length;
    const random_halves = {
      certified: mean(({ cut }) => Number(cut !== null)),
      mean_share: mean(({ passed, items }) => passed / items),
      at_least_85_and_under_5: mean(({ passed, wrong, items }) =>
        Number(passed / items >= 0.85 && wrong / passed < MAX_RISK),
      ),
    };
    return { model, n: runs.length, curve: curveOf(runs), alternate_rows: onOtherHalf(runs), random_halves };
  });
  const local = localRuns();
  return [...replayed, { model: "SmolLM3-3B", n: local.length, curve: curveOf(local) }];
}

interface HeldOut {
  cut: string | null;
  items: number;
  passed: number;
  wrong: number;
}

/** Calibrates on the first, third and later odd runs, and applies the cut to the others. */
function onOtherHalf(runs: readonly GradedRun[]): HeldOut {
  const half = (parity: number): GradedRun[] => runs.filter((_, index) => index % 2 === parity);
  const cut = certifiedCut(cutsOf(countClasses(half(0))), MAX_RISK);
  const passed = half(1).filter((run) => !run.isHeld && classesPassedBy(cut).includes(run.class));
  const wrong = passed.filter(({ isCorrect }) => !isCorrect).length;
  return { cut: cut?.class ?? null, items: half(1).length, passed: passed.length, wrong };
}

function curveOf(runs: readonly GradedRun[]): object[] {
  return cutsOf(countClasses(runs)).map((cut) => ({ ...cut, certified_risk: riskBound(cut) }));
}

function localRuns(): GradedRun[] {
  const { data } = new Papa.Parser({ delimiter: ",", newline: "\n" }).parse(
    readFileSync(LOCAL_RESULTS, "utf8"),
    0,
    false,
  );
  return data
    .filter(([arm]) => arm === "cr")
    .map(([, , grade, evidence]) => ({
      class: evidenceSchema.shape.class.parse(evidence),
      isCorrect: grade === "correct",
      isHeld: evidence === "no_agreement",
    }));
}
