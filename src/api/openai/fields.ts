import { z } from "zod";
import { isJsonObject, type JsonObject, jsonObjectSchema } from "../../lib/json.ts";
import { runRequestSchema } from "../../service/runs/schemas.ts";

const { strategy, limits, session_id, draft, max_risk, user, metadata } = runRequestSchema.shape;

/** Parameters that tune a single model call. A version decides these for each role. */
export function ignored<Name extends string>(...names: Name[]): Record<Name, z.ZodOptional<z.ZodUnknown>> {
  const field = z.unknown().optional().meta({ description: "Accepted, and has no effect." });
  return Object.fromEntries(names.map((name) => [name, field])) as Record<Name, typeof field>;
}

/** A parameter that Cairn cannot honour. Clients often send one empty, or with a value that asks for nothing. */
export function unsupported(reason: string, ...harmless: unknown[]): z.ZodOptional<z.ZodUnknown> {
  const asksNothing = (value: unknown): boolean =>
    value == null || (Array.isArray(value) ? value.every((each) => harmless.includes(each)) : harmless.includes(value));
  return z.unknown().refine(asksNothing, reason).optional().meta({ description: reason });
}

export const NO_TOOLS = "Cairn calls no tools.";
const NO_REQUIRED_CALL = `${NO_TOOLS} Leave the choice to the model, with "auto".`;
export const ONLY_TEXT = "Cairn reads and writes only text.";
export const NO_LOGPROBS = "An answer comes from many model calls, so it has no log probabilities.";

export const offeredToolsSchema = z
  .array(z.unknown())
  .nullish()
  .meta({ description: "Accepted, and never called. The run has a warning." });

const optionalChoiceSchema = z.union([
  z.enum(["none", "auto"]).nullish(),
  z.tuple([]),
  z.object({ type: z.literal("allowed_tools"), mode: z.literal("auto") }),
  z.object({ type: z.literal("allowed_tools"), allowed_tools: z.object({ mode: z.literal("auto") }) }),
]);
export const toolChoiceSchema = z
  .unknown()
  .refine((choice) => optionalChoiceSchema.safeParse(choice).success, NO_REQUIRED_CALL)
  .optional()
  .meta({ description: NO_REQUIRED_CALL });

export function toolWarnings(...offered: (unknown[] | null | undefined)[]): string[] {
  return offered.some((tools) => tools?.length) ? [`The request's tools were ignored. ${NO_TOOLS}`] : [];
}

export const sharedFields = {
  model: z.string().meta({ description: "A program, or `program@version`." }),
  stream: z.boolean().nullish(),
  stream_options: z.looseObject({ include_usage: z.boolean().nullish() }).nullish(),
  user,
  metadata,
  cairn: z
    .strictObject({
      strategy,
      limits,
      session_id,
      draft,
      max_risk,
      problem: jsonObjectSchema
        .nullish()
        .meta({ description: "Fields beside `text`, such as `documents` or `tests`." }),
    })
    .nullish()
    .meta({ description: "Cairn's own options." }),
  tools: offeredToolsSchema,
  tool_choice: toolChoiceSchema,
  top_logprobs: unsupported(NO_LOGPROBS, 0),
  moderation: unsupported("Cairn does not moderate."),
  ...ignored("temperature", "top_p", "top_k", "seed", "frequency_penalty", "presence_penalty", "parallel_tool_calls"),
  ...ignored("store", "service_tier", "safety_identifier"),
  ...ignored("prompt_cache_key", "prompt_cache_options", "prompt_cache_retention"),
};
export type SharedFields = z.output<z.ZodObject<typeof sharedFields>>;

export const namedSchemaFields = { schema: jsonObjectSchema.nullish(), description: z.string().nullish() };
export const formatTypeSchema = z.enum(["text", "json_object", "json_schema"]);

/** The answer's schema that a format asks for. `named` is the part that holds a schema, which the two routes place apart. */
export function schemaOf(
  type: z.infer<typeof formatTypeSchema> = "text",
  named?: z.output<z.ZodObject<typeof namedSchemaFields>> | null,
): JsonObject | null {
  if (type === "text") return null;
  const schema = type === "json_schema" && isJsonObject(named?.schema) ? named.schema : { type: "object" };
  return named?.description ? { description: named.description, ...schema } : schema;
}
