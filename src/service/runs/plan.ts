import { isJsonObject, type JsonObject } from "../../engine/core/json.ts";
import type { Task } from "../../engine/core/task.ts";
import type { RunSpec } from "../../engine/run.ts";
import { TASKS } from "../../engine/tasks/index.ts";
import { invalidField, parseInput } from "../common/errors.ts";
import { MAX_PROBLEM_CHARACTERS } from "../common/limits.ts";
import { getProgram } from "../programs/programs.ts";
import { assertModelsPriced, configuredModels } from "../programs/served-by.ts";
import { getVersion } from "../programs/versions.ts";
import type { Caller } from "../tenants/caller.ts";
import type { ParsedRunRequest } from "./schemas.ts";

/** What a request comes to, once its version is chosen and its problem read. */
export interface Plan {
  version: number;
  interpretedAs: JsonObject | null;
  spec: Omit<RunSpec, "earlierSteps" | "startedAt">;
}

export async function planRun(caller: Caller, request: ParsedRunRequest): Promise<Plan> {
  const length = charactersIn(request.problem);
  if (length > MAX_PROBLEM_CHARACTERS) {
    throw invalidField("problem", `It has ${length} characters, and the limit is ${MAX_PROBLEM_CHARACTERS}.`);
  }
  const program = await getProgram(caller, request.program);
  const { version, config } = await getVersion(caller, program, request.version ?? program.live_version);
  const task: Task = TASKS[program.task];
  const problem = parseInput(task.problem, request.problem, ["problem"]);
  const limits = { ...config.limits, ...request.limits };

  configuredModels(caller.env);
  if (limits.max_cost_usd !== null) assertModelsPriced(caller.env, config, "limits.max_cost_usd");
  return {
    version,
    interpretedAs: task.interpret?.(problem).formal ?? null,
    spec: {
      task: program.task,
      problem: request.problem,
      config,
      strategy: request.strategy ?? config.strategy,
      limits,
    },
  };
}

/** Of all the text in a problem. A character outside the basic plane counts once. */
function charactersIn(value: unknown): number {
  if (typeof value === "string") return value.replace(/[\uD800-\uDBFF](?=[\uDC00-\uDFFF])/g, "").length;
  const parts = Array.isArray(value) ? value : isJsonObject(value) ? Object.values(value) : [];
  return parts.reduce((total: number, part) => total + charactersIn(part), 0);
}
