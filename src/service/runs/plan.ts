import type { Task } from "../../engine/domain/task.ts";
import type { RunSpec } from "../../engine/run.ts";
import { TASKS } from "../../engine/tasks/index.ts";
import type { JsonObject } from "../../lib/json.ts";
import { riskPolicyFor } from "../calibrations/risk-policy.ts";
import { invalidField } from "../common/errors.ts";
import { readProblem } from "../common/read-problem.ts";
import { assertShortEnough } from "../common/text-length.ts";
import { liveOf } from "../programs/live.ts";
import { getProgram } from "../programs/programs.ts";
import { assertModelsPriced, configuredModels } from "../programs/served-by.ts";
import { getCalibratedVersion } from "../programs/versions.ts";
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

/** `wasPlaced` is for a repeated request, whose version a rollout chose the first time. */
export async function planRun(
  caller: Caller,
  request: ParsedRunRequest,
  sessionId: string,
  wasPlaced = false,
): Promise<Plan> {
  assertShortEnough("problem", request.problem);
  assertShortEnough("instructions", request.instructions);
  assertShortEnough("context", request.context);
  const draft = draftOf(request);
  const live = liveOf(caller, request.program);
  const program = live?.program ?? (await getProgram(caller, request.program));
  const isPinned = request.version != null || request.evaluation_id !== undefined;
  const placement =
    isPinned || live?.hasRollout === false
      ? null
      : await placeRun(caller, program, { sessionId, user: request.user ?? null });
  const chosen = request.version ?? placement?.version ?? program.live_version;
  const calibrated =
    chosen === live?.version.version ? live.version : await getCalibratedVersion(caller, program, chosen);
  const { version, config } = calibrated;
  const task: Task = TASKS[program.task];
  const { stored, problem } = readProblem(task, request.problem);
  const limits = { ...config.limits, ...request.limits };

  configuredModels(caller.env);
  if (limits.max_cost_usd !== null) assertModelsPriced(caller.env, config, "limits.max_cost_usd");
  const strategy = draft === null ? (request.strategy ?? config.strategy) : "cr";
  const isPlaced = wasPlaced || placement !== null;
  const asked = { maxRisk: request.max_risk ?? null, strategy, hasDraft: draft !== null, isPlaced };
  // An evaluation measures the version afresh, so an earlier calibration has no say in its runs.
  const riskPolicy = request.evaluation_id ? null : await riskPolicyFor(caller, program, calibrated, asked);
  return {
    version,
    placement,
    problem: stored,
    interpretedAs: task.interpret?.(problem).formal ?? null,
    spec: {
      task: program.task,
      problem: stored,
      instructions: request.instructions,
      context: request.context ?? null,
      warnings: request.warnings,
      config,
      strategy,
      draft,
      riskPolicy,
      limits,
    },
  };
}

function draftOf({ draft, strategy }: ParsedRunRequest): string | null {
  if (draft == null) return null;
  if (strategy != null && strategy !== "cr" && strategy !== "auto") {
    throw invalidField("strategy", "A draft is checked by cr. Leave strategy out, or leave the draft out.");
  }
  const text = typeof draft === "string" ? draft : JSON.stringify(draft);
  assertShortEnough("draft", text);
  return text;
}
