import type { Outcome } from "../../domain/outcome.ts";
import { retryOnSchemaError } from "../shared/finish.ts";
import { askSolver } from "../shared/single-call.ts";
import type { SolverContext } from "../shared/trim-steps.ts";
import { cotRole } from "./role.ts";

/**
 * If every answer of a strategy broke its schema, as all the samples of a vote can, one chain of thought tries to repair
 * the last. An outcome that has a `schemaError` has had its retry already.
 */
export async function repairSchemaError(context: SolverContext, ended: Outcome): Promise<Outcome> {
  if (ended.schemaError !== null) return ended;
  return retryOnSchemaError(context.scope("mend"), async (scope, gaps) =>
    gaps.length === 0 ? ended : askSolver(scope, cotRole, gaps),
  );
}
