import type { Fields } from "../domain/role.ts";
import type { FieldSpec } from "./role-spec.ts";

/** Inputs that any role may be given. They follow the problem, and are the first to go from a prompt that is too long. */
export const OPTIONAL_INPUTS: Record<string, FieldSpec> = {
  earlier_steps: {
    description:
      "Steps of other problems, each under its problem. One may be used only if it is true of this problem too: what those problems give is not given here",
    optional: true,
    data: true,
  },
  hints: { description: "Answers of earlier attempts, which may be wrong", optional: true, data: true },
  confirmed_steps: { description: "Steps that were confirmed, to build on", optional: true, data: true },
  review: { description: "What a check of earlier attempts found", optional: true, data: true, commonTag: true },
  other_solution: { description: "A solution with another answer, which may be wrong", optional: true, data: true },
};

/** Last, so that branches share the rest of the prompt in a provider's cache. */
const AT_END: Record<string, FieldSpec> = { approach: { description: "How to go about it", optional: true } };

/** Adds the inputs that any role may be given. A prompt says nothing of one unless it holds it. */
export function withOptionalInputs(inputs: Record<string, FieldSpec>, fields: Fields): Record<string, FieldSpec> {
  const given = (specs: Record<string, FieldSpec>): [string, FieldSpec][] =>
    Object.entries(specs).filter(([name]) => fields[name]?.length);
  const own = Object.entries(inputs);
  return Object.fromEntries([...own.slice(0, 1), ...given(OPTIONAL_INPUTS), ...own.slice(1), ...given(AT_END)]);
}
