import type { Outcome } from "../../src/engine/domain/outcome.ts";
import type { Method } from "../../src/engine/domain/solution.ts";
import { keepHalt } from "../../src/engine/runtime/waves.ts";
import type { CrContext } from "../../src/engine/strategies/cr/settings.ts";
import { Attempts } from "../../src/engine/strategies/cr/solutions/attempts.ts";
import { propose } from "../../src/engine/strategies/cr/solutions/propose.ts";
import { withoutAgreement } from "../../src/engine/strategies/cr/solutions/report.ts";
import type { RoleName } from "../../src/engine/strategies/registry.ts";

const KINDS = { cot: "chain", pal: "program", translator: "translation" } satisfies Partial<Record<RoleName, Method>>;

/** A role whose one reply gives an answer, and so can be graded without the rest of a run. */
export type Solver = keyof typeof KINDS;

export function isSolver(role: RoleName): role is Solver {
  return role in KINDS;
}

/** The role's first solution and no more. Its request is the one that a whole run sends, so the two share a reply. */
export async function solveAlone(context: CrContext, role: Solver): Promise<Outcome> {
  const attempts = new Attempts(context);
  const number = role === "cot" ? 1 : 2;
  const solution = attempts.take(number, await propose(context, number, KINDS[role], {}).catch(keepHalt));
  if (solution) attempts.add(solution);
  return withoutAgreement(attempts);
}
