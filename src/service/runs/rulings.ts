import { withPassages } from "../../engine/documents/select.ts";
import type { Step } from "../../engine/domain/graph.ts";
import type { RoleInput } from "../../engine/domain/role.ts";
import type { Task } from "../../engine/domain/task.ts";
import { ENGINE_REVISION } from "../../engine/run.ts";
import { verifier } from "../../engine/strategies/cr/roles/verifier.ts";
import { verifierInput } from "../../engine/strategies/cr/verify.ts";
import { ROLES } from "../../engine/strategies/registry.ts";
import { TASKS } from "../../engine/tasks/index.ts";
import { clip, oneLine } from "../../lib/text.ts";
import { invalidField } from "../common/errors.ts";
import { readProblem } from "../common/read-problem.ts";
import { sandbox } from "../common/sandbox.ts";
import { assertShortEnough } from "../common/text-length.ts";
import { getProgram } from "../programs/programs.ts";
import { configuredModels } from "../programs/served-by.ts";
import { getVersion } from "../programs/versions.ts";
import type { Caller } from "../tenants/caller.ts";
import { type MeteredCall, meteredCalls } from "./metered-call.ts";
import type { CaseRuling, GivenStep, Rulings, VerifierCase } from "./ruling-schemas.ts";

/** What a version's model Verifier says of each case, with no checker in front. All are read before any is sent. */
export async function ruleOn(caller: Caller, name: string, version: number, cases: VerifierCase[]): Promise<Rulings> {
  const program = await getProgram(caller, name);
  const { config } = await getVersion(caller, program, version);
  const inputs = cases.map((each, index) => inputOf(TASKS[program.task], config.task, each, `cases.${index}`));
  configuredModels(caller.env);
  const calls = await meteredCalls(caller, config, ROLES.verifier, inputs);
  return {
    rulings: calls.map(rulingOf),
    models: [...new Set(calls.flatMap(({ models }) => models))],
    engine_revision: ENGINE_REVISION,
    warnings: [...new Set(calls.flatMap(({ warnings }) => warnings))],
  };
}

function inputOf(task: Task, settings: unknown, given: VerifierCase, param: string): RoleInput {
  for (const [field, value] of Object.entries(given)) assertShortEnough(`${param}.${field}`, value);
  const { problem } = readProblem(task, given.problem, [param, "problem"]);
  const steps = given.steps.map((step, index) => stepOf(step, `s${index + 1}`, []));
  const ids = steps.map(({ id }) => id);
  if (new Set(ids).size < ids.length) throw invalidField(`${param}.steps`, "Two steps have the same id.");
  const candidate = stepOf(given.candidate, "c1", ids);
  const unknown = candidate.depends_on.find((id) => !ids.includes(id));
  if (unknown !== undefined) {
    throw invalidField(`${param}.candidate.depends_on`, `There is no step "${clip(unknown, 40)}" in \`steps\`.`);
  }
  const instance = { problem, settings, sandbox };
  return withPassages(verifierInput(task.show(instance), candidate, steps), verifier, task.documentSet?.(instance));
}

function stepOf(given: GivenStep, id: string, depends_on: string[]): Step {
  const fields = typeof given === "string" ? { claim: given } : given;
  return { id, depends_on, rationale: "", formal: null, citations: [], verified_by: "model", ...fields };
}

function rulingOf(call: MeteredCall): CaseRuling {
  const { iterations, states_visited, ...usage } = call.usage;
  if ("error" in call) return { ruling: "error", reason: call.error.message, error_code: call.error.code, usage };
  const said = verifier.parse(call.reply);
  if (said) return { ruling: said.accepted ? "accepted" : "rejected", reason: said.reason, error_code: null, usage };
  const { truncated, text } = call.reply;
  const reason = truncated
    ? "The reply was cut off at its token cap. Raise roles.verifier.max_tokens."
    : `The reply did not follow its format: "${clip(oneLine(text), 200)}"`;
  return { ruling: "unreadable", reason, error_code: truncated ? "reply_truncated" : "reply_unreadable", usage };
}
