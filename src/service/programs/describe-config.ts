import { z } from "zod";
import { settingsSchema } from "../../engine/checkers/own-check.ts";
import { configSchema } from "../../engine/config.ts";
import { TASK_NAMES, TASKS } from "../../engine/tasks/index.ts";
import type { JsonObject } from "../../lib/json.ts";

/** A version's configuration as JSON Schema. Only `task` differs from one task to another. */
export function describeConfig(): JsonObject {
  const { properties, required } = describe(configSchema(TASK_NAMES[0]));
  const anyOf = TASK_NAMES.map((title) => ({ title, ...describe(settingsSchema(TASKS[title])) }));
  return { type: "object", properties: { ...properties, task: { anyOf } }, required };
}

/** Without defaults, which depend on the task, and open to new fields, as every response is. */
function describe(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema, ...described } = z.toJSONSchema(schema, {
    unrepresentable: "any",
    override: ({ jsonSchema }) => {
      delete jsonSchema.default;
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return described;
}
