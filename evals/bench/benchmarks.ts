import { simulated } from "../../test/runs/models.ts";
import { benchCalibration } from "./calibration.ts";
import { benchDifficulty } from "./difficulty.ts";
import { benchDrafts } from "./drafts.ts";
import { benchEvaluation } from "./evaluation.ts";
import { benchImport } from "./import.ts";
import { benchOptimizer } from "./optimizer.ts";
import { benchReplay } from "./replay.ts";
import { benchRisk } from "./risk.ts";
import { benchRollouts } from "./rollouts.ts";
import { benchRouter } from "./router.ts";
import { benchAgreement } from "./serving/agreement.ts";
import { benchCost } from "./serving/cost.ts";
import { benchCpu } from "./serving/cpu.ts";
import { benchCrowd } from "./serving/crowd.ts";
import { benchFullCrowd } from "./serving/full-crowd.ts";
import { benchGrowth } from "./serving/growth.ts";
import { benchImportMemory } from "./serving/import-memory.ts";
import { benchLatency } from "./serving/latency.ts";
import { benchListing } from "./serving/listing.ts";
import { benchNeighbours } from "./serving/neighbours.ts";
import { withServer } from "./serving/server.ts";
import { benchStep } from "./serving/step.ts";

type Benchmark = [what: string, measure: () => object | Promise<object>];

export const BENCHMARKS: Record<string, Benchmark> = {
  replay: ["`cr` on GPT-4's and GPT-3.5's recorded GSM8K attempts (replayed; needs CAIRN_DATA)", () => benchReplay()],
  risk: ["What `max_risk` passes on the same attempts, and on the local model's (needs CAIRN_DATA)", benchRisk],
  drafts: ["The recorded first chains as drafts (replayed; needs CAIRN_DATA)", () => benchDrafts()],
  calibration: ["How often a certified risk is exceeded (simulated)", benchCalibration],
  latency: ["What Cairn adds to a run of ten 200 ms calls, with 1, 10 and 50 at once", benchLatency],
  step: ["A durable step against a bare fetch", benchStep],
  agreement: ["A run whose first two solutions agree, against one model call", () => benchAgreement()],
  crowd: ["500 runs at once", benchCrowd],
  "full-crowd": ["500 runs at once in solutions mode, with a calibration and a webhook", () => benchFullCrowd()],
  growth: ["Time and storage from 20 to 200 steps", benchGrowth],
  listing: ["Listing runs among 10,000 and 100,000", benchListing],
  cost: ["Rows and queries for a run, and the platform's price for a million", benchCost],
  import: ["Importing 5,000 and 50,000 items", () => withServer(simulated(), ({ client }) => benchImport(client))],
  neighbours: ["What one tenant's imports and endless programs add to another's requests", benchNeighbours],
  memory: ["What an import at the limits adds to memory, in each format (needs Linux)", benchImportMemory],
  cpu: ["The CPU time of the heaviest runs and imports (needs Linux)", benchCpu],
  evaluation: ["Evaluating 100 and 1,000 runs", () => withServer(simulated(), ({ client }) => benchEvaluation(client))],
  router: ["What `auto` saves on always-`cr` (simulated)", benchRouter],
  difficulty: ["The difficulty estimate against people's (needs CAIRN_DATA)", benchDifficulty],
  optimizer: ["The optimizer's gains and false claims (simulated)", benchOptimizer],
  rollouts: ["How soon, and how rightly, a rollout decides (simulated)", benchRollouts],
};
