import { defineStrategy } from "../define-strategy.ts";
import { solveInOneCall } from "../shared/single-call.ts";
import type { SolverContext } from "../shared/trim-steps.ts";
import { cotRole } from "./role.ts";

/** One chain of thought. */
export const cot = defineStrategy({
  name: "cot",
  roles: { cot: cotRole },
  run: (context: SolverContext) => solveInOneCall(context.scope("cot"), cotRole),
});
