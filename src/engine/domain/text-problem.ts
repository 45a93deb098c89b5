import { z } from "zod";
import { textOrObject } from "./text-or-object.ts";

export interface TextProblem {
  text: string;
}

export const textFields = { text: z.string().regex(/\S/, "The problem is empty.") };

/** A problem that is only its text, given bare or as `{text}`. */
export const textProblem: z.ZodType<TextProblem> = textOrObject((text) => ({ text }), z.strictObject(textFields));
