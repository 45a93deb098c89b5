import { recentVerdicts } from "../../service/runs/recent-verdicts.ts";
import { rulingsRequestSchema, rulingsSchema } from "../../service/runs/ruling-schemas.ts";
import { ruleOn } from "../../service/runs/rulings.ts";
import { recentVerdictsSchema } from "../../service/sessions/verdicts.ts";
import { type Operation, operation } from "../operation.ts";
import { versionInPath } from "./programs.ts";

export const rulingOperations: Operation[] = [
  operation({
    id: "createRulings",
    method: "post",
    path: "/v1/programs/{name}/versions/{n}/rulings",
    summary: "Ask a version's Verifier about a few steps",
    description: "No checker goes first, and nothing is stored. The calls count in the tenant's usage.",
    access: "manage",
    body: rulingsRequestSchema,
    response: rulingsSchema,
    handle: ({ c, caller, params, body }) => {
      const rulings = ruleOn(caller, params.name, versionInPath(params.n), body.cases);
      // Calls in flight are still counted if the caller leaves.
      c.executionCtx.waitUntil(Promise.allSettled([rulings]));
      return rulings;
    },
  }),
  operation({
    id: "getVerdicts",
    method: "get",
    path: "/v1/programs/{name}/versions/{n}/verdicts",
    summary: "Count what a version's Verifier accepted in recent runs",
    description: "Over its latest 50 runs of `cr`, among the program's latest 1,000. Evaluations' runs are left out.",
    access: "manage",
    response: recentVerdictsSchema,
    handle: ({ caller, params }) => recentVerdicts(caller, params.name, versionInPath(params.n)),
  }),
];
