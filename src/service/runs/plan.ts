import type { Task } from "../../engine/domain/task.ts";
import type { RunSpec } from "../../engine/run.ts";
import { TASKS } from "../../engine/tasks/index.ts";
import type { JsonObject } from "../../lib/json.ts";
import { readProblem } from "../common/read-problem.ts";
import { assertShortEnough } from "../common/text-length.ts";
import { getProgram } from "../programs/programs.ts";
import { assertModelsPriced, configuredModels } from "../programs/served-by.ts";
import { getVersion } from "../programs/versions.ts";
import { type Placement, placeRun } from "../rollouts/assign.ts";
import type { Caller } from "../tenants/caller.ts";
import type { ParsedRunRequest } from "./schemas.ts";

/** What a request comes to, once its version is chosen and its problem read. */
export interface Plan {
  version: number;
  placement: Placement | null;
  problem: string | JsonObject;
  interpretedAs: JsonObject | null;
  spec: Omit<RunSpec, "earlierRuns" | "startedAt">;
}

export async function planRun(caller: Caller, request: ParsedRunRequest, sessionId: string): Promise<Plan> {
  assertShortEnough("problem", request.problem);
  assertShortEnough("context", request.context);
  const program = await getProgram(caller, request.program);
  const isPinned = request.version != null || request.evaluation_id !== undefined;
  const placement = isPinned ? null : await placeRun(caller, program, { sessionId, user: request.user ?? null });
  const chosen = request.version ?? placement?.version ?? program.live_version;
  const { version, config } = await getVersion(caller, program, chosen);
  const task: Task = TASKS[program.task];
  const { stored, problem } = readProblem(task, request.problem);
  const limits = { ...config.limits, ...request.limits };

  configuredModels(caller.env);
  if (limits.max_cost_usd !== null) assertModelsPriced(caller.env, config, "limits.max_cost_usd");
  return {
    version,
    placement,
    problem: stored,
    interpretedAs: task.interpret?.(problem).formal ?? null,
    spec: {
      task: program.task,
      problem: stored,
      context: request.context ?? null,
      config,
      strategy: request.strategy ?? config.strategy,
      limits,
    },
  };
}
