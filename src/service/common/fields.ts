import { z } from "zod";
import { isJsonObject, type JsonObject } from "../../engine/core/json.ts";

export const timeSchema = z.iso.datetime();

/** Safe in a path, a header and a file name as it is. */
export const nameSchema = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w.-]{0,63}$/,
    "Use 1 to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit.",
  );

/** Text for a column of its own, which could not give back a NUL or half of a surrogate pair. */
export function textSchema(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .refine((text) => text.isWellFormed() && !text.includes("\0"), "Remove the NUL or broken Unicode character.");
}

/**
 * Passes the object on as it came, where `z.record` would silently drop a key named `__proto__`.
 * Without the union, the OpenAPI description would lose a `nullable()` that is added to it.
 */
export const jsonObjectSchema = z.union([
  z.custom<JsonObject>(isJsonObject, "Send a JSON object.").meta({ type: "object", additionalProperties: true }),
]);

export const deletedSchema = z.object({ id: z.string(), deleted: z.literal(true) }).meta({ id: "Deleted" });
export type Deleted = z.infer<typeof deletedSchema>;
