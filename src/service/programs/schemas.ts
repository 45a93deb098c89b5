import { z } from "zod";
import type { ProgramConfig } from "../../engine/config.ts";
import { TASK_NAMES } from "../../engine/tasks/index.ts";
import { jsonObjectSchema } from "../../lib/json.ts";
import { deletedSchema, nameSchema, textSchema, timeSchema } from "../common/fields.ts";
import { describeConfig } from "./describe-config.ts";

export const versionNumberSchema = z.int().min(1);

export const programSchema = z
  .object({ name: z.string(), task: z.enum(TASK_NAMES), live_version: z.int(), created_at: timeSchema })
  .meta({ id: "Program" });
export type Program = z.infer<typeof programSchema>;

export const programRequestSchema = z.strictObject({ name: nameSchema, task: z.enum(TASK_NAMES) });
export type ProgramRequest = z.infer<typeof programRequestSchema>;

export const versionSummarySchema = z
  .object({
    program: z.string(),
    version: z.int(),
    parent: z.int().nullable(),
    note: z.string().nullable(),
    provenance: z.looseObject({ source: z.string() }).meta({ description: "What made it, and on whose key." }),
    created_at: timeSchema,
  })
  .meta({ id: "VersionSummary" });
export type VersionSummary = z.infer<typeof versionSummarySchema>;

export const versionSchema = versionSummarySchema
  .extend({
    config: z
      .unknown()
      .meta({ ...describeConfig(), description: "The whole configuration, with every default filled in." }),
  })
  .meta({ id: "Version" });
export type Version = VersionSummary & { config: ProgramConfig };

export const versionRequestSchema = z.strictObject({
  base: versionNumberSchema.optional().meta({ description: "Default: the live version." }),
  config: jsonObjectSchema.meta({ description: "A JSON merge patch on `base`. A null restores the default." }),
  note: textSchema(2_000).optional(),
});
export type VersionRequest = z.infer<typeof versionRequestSchema>;

export const liveRequestSchema = z.strictObject({
  version: versionNumberSchema,
  expected_version: versionNumberSchema.optional().meta({ description: "409 unless this one is live now." }),
});
export type LiveRequest = z.infer<typeof liveRequestSchema>;

const demoHolderSchema = z.object({ program: z.string(), version: z.int() });
export type DemoHolder = z.infer<typeof demoHolderSchema>;

export const deletedSourceSchema = z
  .object({
    ...deletedSchema.shape,
    held_by: z.array(demoHolderSchema).meta({ description: "Versions that still have a demo made from it." }),
  })
  .meta({ id: "DeletedSource" });
export type DeletedSource = z.infer<typeof deletedSourceSchema>;
