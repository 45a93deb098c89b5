import { z } from "zod";

class Refusal extends Error {}

function refuse(message: string): never {
  throw new Refusal(message);
}

/** A problem given as text or as the task's own object. Unlike a union, it reports the fault of the form that was sent. */
export function textOrObject<Problem>(
  readText: (text: string, refuse: (message: string) => never) => Problem,
  object: z.ZodType<Problem>,
): z.ZodType<Problem> {
  return z.unknown().transform((input, context) => {
    if (typeof input !== "string") {
      const parsed = object.safeParse(input);
      for (const issue of parsed.error?.issues ?? []) context.addIssue({ ...issue });
      return parsed.success ? parsed.data : z.NEVER;
    }
    try {
      return input.trim() === "" ? refuse("The problem is empty.") : readText(input, refuse);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      context.addIssue({ code: "custom", message: error.message });
      return z.NEVER;
    }
  });
}
