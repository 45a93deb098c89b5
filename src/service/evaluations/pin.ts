import type { ProgramConfig } from "../../engine/config.ts";
import { graderOf } from "../../engine/domain/grader.ts";
import type { Limits } from "../../engine/domain/limits.ts";
import { graderLimits } from "../../engine/grading/by-model/role.ts";
import type { TaskName } from "../../engine/tasks/index.ts";
import { currentSetup } from "../calibrations/setup.ts";
import type { Env } from "../common/env.ts";
import { invalidField } from "../common/errors.ts";
import type { Allowance, EvaluationRow, PinnedArm, PinnedGrader } from "../db/tables/evaluations.ts";
import { getProgram } from "../programs/programs.ts";
import { assertGraderPriced, assertModelsPriced, configuredModels, modelIdOf } from "../programs/served-by.ts";
import { getVersion } from "../programs/versions.ts";
import type { Caller } from "../tenants/caller.ts";
import { roundCost } from "./budget.ts";
import type { ArmRequest, Budget } from "./schemas.ts";

const DOLLARS = "budget.max_cost_usd";

/** Fixes each arm's version, the baseline's grader, and the most that they can spend on one item. */
export async function pinArms(
  caller: Caller,
  task: TaskName,
  requested: readonly ArmRequest[],
  budget: Budget,
): Promise<Pick<EvaluationRow, "arms" | "grader">> {
  const { env } = caller;
  const inDollars = budget.max_cost_usd !== undefined;
  const arms: PinnedArm[] = [];
  let grader: PinnedGrader | null = null;
  for (const [index, arm] of requested.entries()) {
    const program = await getProgram(caller, arm.program);
    if (program.task !== task) {
      const message = `The program ${program.name} is for the task ${program.task}, but the dataset is for ${task}.`;
      throw invalidField(`arms.${index}.program`, message);
    }
    const number = arm.version ?? program.live_version;
    const { version, config } = await getVersion(caller, program, number, `arms.${index}.version`);
    if (inDollars) assertModelsPriced(env, config, DOLLARS);
    if (index === 0) grader = pinGrader(env, config, inDollars);
    const allowance = allowanceOf(env, config.limits, inDollars);
    const strategy = arm.strategy ?? config.strategy;
    const name = `${program.name}@${version}:${strategy}`;
    const label = arms.some((earlier) => earlier.label === name) ? `${name} (arm ${index + 1})` : name;
    arms.push({ label, program: program.name, version, strategy, allowance, setup: currentSetup(env, config) });
  }
  return { arms: arms as EvaluationRow["arms"], grader };
}

function pinGrader(env: Env, config: ProgramConfig, inDollars: boolean): PinnedGrader | null {
  const grader = graderOf(config.task);
  if (!grader) return null;
  if (inDollars) assertGraderPriced(env, config, DOLLARS);
  const allowance = allowanceOf(env, graderLimits(config.limits), inDollars);
  return { model: modelIdOf(env, grader.model), rubric: grader.rubric, allowance };
}

/** A version need not bound its dollars, but its bound on tokens does. */
function allowanceOf(env: Env, limits: Limits, inDollars: boolean): Allowance {
  const { max_calls, max_tokens, max_cost_usd } = limits;
  if (!inDollars) return { max_calls, max_tokens };
  const prices = configuredModels(env).flatMap(({ prices }) => (prices ? [prices.input, prices.output] : []));
  const byTokens = Math.max(roundCost((max_tokens * Math.max(...prices)) / 1e6), Number.EPSILON);
  return { max_calls, max_tokens, max_cost_usd: Math.min(byTokens, max_cost_usd ?? byTokens) };
}
