import { z } from "zod";
import { isJsonObject } from "../lib/json.ts";
import { settingsSchema } from "./checkers/own-check.ts";
import { limitsSchema } from "./domain/limits.ts";
import { EFFORTS } from "./domain/model.ts";
import type { Role } from "./domain/role.ts";
import type { Task } from "./domain/task.ts";
import { VERIFICATIONS } from "./domain/verification.ts";
import { demoSchema, PROMPT_FORMATS, type RoleConfig, type VersionConfig } from "./domain/version.ts";
import { STRATEGIES } from "./strategies/index.ts";
import {
  ROLES,
  type RoleName,
  STRATEGY_NAMES,
  type StrategyName,
  type StrategySettings,
} from "./strategies/registry.ts";
import { TASKS, type TaskName } from "./tasks/index.ts";

/** A version's whole configuration: the common part, and every strategy's roles and settings. */
export interface ProgramConfig extends VersionConfig, StrategySettings {
  strategy: StrategyName;
  roles: Record<RoleName, RoleConfig>;
}

const schemas = new Map<TaskName, z.ZodType<ProgramConfig>>();

/** Validates a version of a task and fills in what it leaves out, so `parse({})` gives the task's defaults. */
export function configSchema(name: TaskName): z.ZodType<ProgramConfig> {
  const schema = schemas.get(name) ?? buildSchema(TASKS[name]);
  schemas.set(name, schema);
  return schema;
}

function buildSchema(task: Task): z.ZodType<ProgramConfig> {
  const roles = Object.fromEntries(Object.values(ROLES).map((role) => [role.name, roleSchema(role, task)])) as Record<
    RoleName,
    z.ZodType<RoleConfig>
  >;
  const settings = STRATEGIES.flatMap((strategy) => Object.entries<z.ZodType>(strategy.settings?.(task) ?? {})).map(
    ([key, schema]) => [key, schema.prefault({})],
  );
  return z.strictObject({
    strategy: z.enum(STRATEGY_NAMES).default("auto"),
    roles: z.strictObject(roles).prefault({} as Record<RoleName, unknown>),
    limits: limitsSchema.prefault({}),
    // A call that begins just before a session yields must still end within the alarm's 15 minutes.
    call_timeout_seconds: z.number().positive().max(300).default(120),
    ...(Object.fromEntries(settings) as { [Key in keyof StrategySettings]: z.ZodType<StrategySettings[Key]> }),
    min_verification: z.enum(VERIFICATIONS).default("none"),
    task: settingsSchema(task).prefault({}),
  });
}

function roleSchema(role: Role, task: Task): z.ZodType<RoleConfig> {
  const defaults = { ...role.defaults, ...task.roles[role.name] };
  const demo = demoSchema.superRefine((value, context) => {
    const message = role.faultIn(value);
    if (message) context.addIssue({ code: "custom", message });
  });
  const fields = z.strictObject({
    instruction: z.string().max(20_000).default(defaults.instruction),
    demos: z.array(demo).max(32).prefault(defaults.demos),
    model: z.string().min(1).nullable().default(defaults.model),
    temperature: z.number().min(0).max(2).default(defaults.temperature),
    max_tokens: z.int().min(1).max(100_000).default(defaults.max_tokens),
    effort: z
      .enum(EFFORTS)
      .optional()
      .meta({ description: "How much a thinking model thinks. Default: the model's own setting." }),
  });
  if (!role.plainDefaults) return fields.prefault({});

  // Each format has its own defaults, so a null in a patch restores those of the version's format.
  const plain = { ...role.plainDefaults, ...task.plainRoles?.[role.name] };
  const withDefaults = (given: unknown): unknown =>
    isJsonObject(given) && given.format === "plain" ? { ...plain, ...given } : given;
  return z.preprocess(withDefaults, fields.extend({ format: z.enum(PROMPT_FORMATS).default("fields") })).prefault({});
}
