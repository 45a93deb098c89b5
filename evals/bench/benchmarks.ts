import { simulated } from "../../test/runs/models.ts";
import { benchDifficulty } from "./difficulty.ts";
import { benchEvaluation } from "./evaluation.ts";
import { benchImport } from "./import.ts";
import { benchOptimizer } from "./optimizer.ts";
import { benchRollouts } from "./rollouts.ts";
import { benchRouter } from "./router.ts";
import { withServer } from "./serving/server.ts";

type Benchmark = [what: string, measure: () => object | Promise<object>];

export const BENCHMARKS: Record<string, Benchmark> = {
  import: ["Importing 5,000 and 50,000 items", () => withServer(simulated(), ({ client }) => benchImport(client))],
  evaluation: ["Evaluating 100 and 1,000 runs", () => withServer(simulated(), ({ client }) => benchEvaluation(client))],
  router: ["What `auto` saves on always-`cr` (simulated)", benchRouter],
  difficulty: ["The difficulty estimate against people's (needs CAIRN_DATA)", benchDifficulty],
  optimizer: ["The optimizer's gains and false claims (simulated)", benchOptimizer],
  rollouts: ["How soon, and how rightly, a rollout decides (simulated)", benchRollouts],
};
