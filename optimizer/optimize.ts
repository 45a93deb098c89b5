import { CairnError } from "../client/index.ts";
import type { ProgramConfig } from "../src/engine/config.ts";
import type { Spent } from "../src/service/optimizations/schemas.ts";
import { type Score, scoreOf } from "./search/merit.ts";
import { loops } from "./search/plan.ts";
import { Search, type Stage } from "./search/search.ts";
import { spentBetween } from "./search/spending.ts";
import { baseline } from "./stages/baseline.ts";
import { capsAndSampling } from "./stages/caps.ts";
import { demos } from "./stages/demos.ts";
import { gate, type Verdict } from "./stages/gate.ts";
import { instructions } from "./stages/instructions.ts";
import { router } from "./stages/router.ts";
import { strategy } from "./stages/strategy.ts";
import type { Job, Workbench } from "./workbench.ts";

export interface StageReport {
  stage: string;
  found: string;
  /** The best version on `val` when the stage ended. */
  val: Score;
  usage: Spent;
}

export interface Result extends Verdict {
  winner: ProgramConfig;
  stages: StageReport[];
}

interface PlannedStage {
  name: string;
  run: Stage;
  /** Its claim on what the search has left, against the later stages' claims. */
  weight(best: ProgramConfig): number;
}

const STAGES: PlannedStage[] = [
  { name: "baseline", run: baseline, weight: () => 1 },
  { name: "strategy", run: strategy, weight: () => 3 },
  { name: "demos", run: demos, weight: () => 3 },
  { name: "instructions", run: instructions, weight: () => 3.5 },
  { name: "caps and sampling", run: capsAndSampling, weight: (best) => (loops(best) ? 2 : 0.5) },
  { name: "router", run: router, weight: ({ strategy }) => (strategy === "auto" ? 2 : 0) },
];

/** The same job and the same replies give the same calls and the same result, which is how an optimization resumes. */
export async function optimize(job: Job, workbench: Workbench): Promise<Result> {
  const search = new Search(job, workbench);
  const stages: StageReport[] = [];
  const announce = (name: string): void => workbench.progress(`[${stages.length + 1}/${STAGES.length + 1}] ${name}`);
  try {
    for (const [index, { name, run, weight }] of STAGES.entries()) {
      announce(name);
      const { config } = search.best;
      const claims = STAGES.slice(index).reduce((sum, stage) => sum + stage.weight(config), 0);
      search.begin(name, weight(config) / (claims || 1));
      const before = search.runner.meter.spent;
      const found = await run(search);
      const usage = spentBetween(before, search.runner.meter.spent);
      stages.push({ stage: name, found, val: scoreOf(search.best.runs), usage });
      workbench.progress(`  ${found}`);
    }
    announce("gate");
    return { ...(await gate(search)), winner: search.best.config, stages };
  } catch (error) {
    if (!(error instanceof CairnError && error.code === "budget_exhausted")) throw error;
    const reason = `The budget ran out before the gate. ${error.message}`;
    return { outcome: "no_improvement", reason, gate: null, verifier: null, winner: search.best.config, stages };
  }
}
