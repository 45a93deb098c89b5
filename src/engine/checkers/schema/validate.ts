import { z } from "zod";
import type { JsonObject } from "../../../lib/json.ts";
import { RunError } from "../../domain/errors.ts";
import type { Sandbox } from "../../domain/sandbox.ts";
import LIBRARIES from "../sandbox/guest/libraries.json" with { type: "json" };
import { referencesIn } from "./definition.ts";

// The library's own resolver needs URL, which the sandbox lacks. References are resolved here instead.
const PROGRAM = `class URL {}
${LIBRARIES.validator.source}
function faults(value, schema, references) {
  const lookup = Object.fromEntries(references.map(([ref, path]) => [ref, path.reduce((at, step) => at[step], schema)]));
  const { valid, errors } = library.validate(value, schema, "2020-12", lookup, false);
  const outer = ["$ref", "allOf", "if", "properties", "patternProperties", "additionalProperties", "items", "prefixItems"];
  const said = errors.filter(({ keyword }) => !outer.includes(keyword)).slice(0, 5).map((each) => {
    const fault = each.keyword === "false" ? "Nothing is allowed here." : each.error;
    return ("At " + (decodeURIComponent(each.instanceLocation.slice(1)) || "the top") + ": " + fault).slice(0, 300);
  });
  return valid ? null : said.join(" ");
}`;

/**
 * Why a value does not fit a schema, or null where it does.
 * The validator runs in the sandbox, because a pattern, a format or a fan of references can take for ever.
 */
export function schemaErrorOf(sandbox: Sandbox, schema: JsonObject, value: unknown): string | null {
  const execution = sandbox.call(PROGRAM, "faults", [value, schema, referencesIn(schema)]);
  if (execution.status === "ok") return z.string().nullable().parse(execution.value);
  const cause = execution.limit
    ? `it reached the sandbox's limit on ${execution.limit}. Simplify its patterns and references.`
    : execution.reason;
  throw new RunError("answer_schema_error", `The answer_schema could not be applied to the answer: ${cause}`);
}
