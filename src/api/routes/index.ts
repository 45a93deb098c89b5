import { openAiOperations } from "../openai/index.ts";
import type { Operation } from "../operation.ts";
import { accountOperations } from "./account.ts";
import { calibrationOperations } from "./calibrations.ts";
import { checkOperations } from "./checks.ts";
import { datasetOperations } from "./datasets.ts";
import { evaluationOperations } from "./evaluations.ts";
import { healthOperations } from "./health.ts";
import { optimizationOperations } from "./optimizations.ts";
import { programOperations } from "./programs.ts";
import { rolloutOperations } from "./rollouts.ts";
import { rulingOperations } from "./rulings.ts";
import { runOperations } from "./runs.ts";
import { sessionOperations } from "./sessions.ts";
import { tenantOperations } from "./tenants.ts";
import { webhookOperations } from "./webhooks.ts";

/** Every route, under its heading in the reference. */
export const OPERATIONS: Record<string, Operation[]> = {
  Runs: runOperations,
  "OpenAI's protocol": openAiOperations,
  "Checks and receipts": checkOperations,
  Sessions: sessionOperations,
  Programs: programOperations,
  Datasets: datasetOperations,
  Evaluations: evaluationOperations,
  Calibrations: calibrationOperations,
  Optimizations: optimizationOperations,
  Rollouts: rolloutOperations,
  "The Verifier alone": rulingOperations,
  Webhooks: webhookOperations,
  "Keys and usage": accountOperations,
  Tenants: tenantOperations,
  Health: healthOperations,
};
