import type { z } from "zod";
import { isJsonObject } from "../../lib/json.ts";

/** Many languages write an unset field as null. So a null that the schema gives no meaning counts as left out. */
export function withoutUnsetFields<Input>(schema: z.ZodType, input: Input): Input {
  const issues = schema.safeParse(input).error?.issues ?? [];
  if (issues.length === 0) return input;
  const copy = structuredClone(input);
  for (const { path } of issues) removeNull(copy, path.map(String));
  return copy;
}

function removeNull(value: unknown, [key, ...rest]: string[]): void {
  if (key === undefined) return;
  if (Array.isArray(value)) removeNull(value[Number(key)], rest);
  else if (!isJsonObject(value)) return;
  else if (rest.length > 0) removeNull(value[key], rest);
  else if (value[key] === null) delete value[key];
}
