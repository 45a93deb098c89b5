import { z } from "zod";
import type { JsonObject } from "../../../lib/json.ts";
import { answerSchemaField } from "../../checkers/schema/definition.ts";

export const structuredProblemFields = { answer_schema: answerSchemaField.optional() };

export const structuredSettingFields = {
  answer_schema: answerSchemaField.nullable().default(null),
  graded_fields: z
    .array(z.string().min(1).max(200))
    .min(1)
    .max(100)
    .nullable()
    .default(null)
    .meta({ description: "The fields of a structured answer that are compared with the expected one." }),
};

interface MayHaveSchema {
  answer_schema?: JsonObject | null | undefined;
}

/** The request's schema, or else the version's. */
export function answerSchema(instance: { problem: MayHaveSchema; settings: MayHaveSchema }): JsonObject | null {
  return instance.problem.answer_schema ?? instance.settings.answer_schema ?? null;
}

export const SCHEMA_LEAD = "\n\nGive the answer as JSON that fits this JSON Schema: ";

/** What follows the problem's text. */
export function showSchema(schema: JsonObject | null): string {
  return schema ? SCHEMA_LEAD + JSON.stringify(schema) : "";
}
