import { canonicalJson, type JsonObject } from "../lib/json.ts";
import { configSchema, type ProgramConfig } from "./config.ts";
import type { Task } from "./domain/task.ts";
import { ROLES } from "./strategies/registry.ts";
import { TASKS, type TaskName } from "./tasks/index.ts";

const SOLVERS = Object.values(ROLES).flatMap(({ name, plainDefaults }) => (plainDefaults ? name : []));

/** Where a checker decides each step and composes the answer, `steps` is the better mode. */
export function prefersSolutions(name: TaskName): boolean {
  const task: Task = TASKS[name];
  return task.compose === undefined;
}

/**
 * The first version of a new program. The schema's own defaults are those of the first release, so that a stored
 * version or a program file that lacks a newer setting keeps its behaviour.
 */
export function newProgramConfig(task: TaskName): ProgramConfig {
  return upgraded(task, configSchema(task).parse({}));
}

/** A version with what new programs have. An instruction or demos that were changed from the old defaults are kept. */
export function upgraded(task: TaskName, config: ProgramConfig): ProgramConfig {
  if (!prefersSolutions(task)) return config;
  const schema = configSchema(task);
  const old = schema.parse({}).roles;
  const solvers = SOLVERS.map((name): [string, JsonObject] => {
    const isOldDefault = ([key, value]: [string, unknown]): boolean =>
      config.roles[name].format !== "plain" && canonicalJson(value) === canonicalJson(Reflect.get(old[name], key));
    const own = Object.entries(config.roles[name]).filter((entry) => !isOldDefault(entry));
    return [name, { ...Object.fromEntries(own), format: "plain" }];
  });
  return schema.parse({
    ...config,
    roles: { ...config.roles, ...Object.fromEntries(solvers) },
    cr: { ...config.cr, mode: "solutions", check_last_step: true },
  });
}
