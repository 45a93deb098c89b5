import type { Operation } from "../operation.ts";
import { accountOperations } from "./account.ts";
import { checkOperations } from "./checks.ts";
import { datasetOperations } from "./datasets.ts";
import { evaluationOperations } from "./evaluations.ts";
import { healthOperations } from "./health.ts";
import { optimizationOperations } from "./optimizations.ts";
import { programOperations } from "./programs.ts";
import { rulingOperations } from "./rulings.ts";
import { runOperations } from "./runs.ts";
import { sessionOperations } from "./sessions.ts";
import { tenantOperations } from "./tenants.ts";

/** Every route, under its heading in the reference. */
export const OPERATIONS: Record<string, Operation[]> = {
  Runs: runOperations,
  "Checks and receipts": checkOperations,
  Sessions: sessionOperations,
  Programs: programOperations,
  Datasets: datasetOperations,
  Evaluations: evaluationOperations,
  Optimizations: optimizationOperations,
  "The Verifier alone": rulingOperations,
  "Keys and usage": accountOperations,
  Tenants: tenantOperations,
  Health: healthOperations,
};
