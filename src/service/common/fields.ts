import { z } from "zod";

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

export const deletedSchema = z.object({ id: z.string(), deleted: z.literal(true) }).meta({ id: "Deleted" });
export type Deleted = z.infer<typeof deletedSchema>;
