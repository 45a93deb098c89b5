import { defineStrategy } from "../define-strategy.ts";
import { solveInOneCall } from "../shared/single-call.ts";
import type { SolverContext } from "../shared/trim-steps.ts";
import { directRole } from "./role.ts";

/** The answer at once, with no working. */
export const direct = defineStrategy({
  name: "direct",
  roles: { direct: directRole },
  run: (context: SolverContext) => solveInOneCall(context.scope("direct"), directRole),
});
