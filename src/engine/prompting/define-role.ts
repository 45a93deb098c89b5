import type { Fields, Role } from "../domain/role.ts";
import { followingInstructions } from "./instructions.ts";
import { OPTIONAL_INPUTS } from "./optional-inputs.ts";
import { asLines, DOCUMENTS_FIELD, rendererFor } from "./render-prompt.ts";
import { type ReplyFormat, readFields } from "./replies/read-fields.ts";
import type { FieldSpec, RoleSpec } from "./role-spec.ts";

export const PROBLEM_FIELD: FieldSpec = { description: "What to solve", data: true };

export function defineRole<Input extends Fields, Output>(spec: RoleSpec<Input, Output>): Role<Input, Output> {
  const inputs: Record<string, FieldSpec> = spec.inputs;
  const format: ReplyFormat = {
    labels: Object.fromEntries(
      Object.entries(spec.outputs).map(([name, { aliases = [] }]) => [name, [name, ...aliases]]),
    ),
    lists: Object.keys(spec.outputs).filter((name) => spec.outputs[name]?.list),
    endsAt: [...Object.keys(inputs), "question", "real user query", "user", "human", ...spec.endsAt],
    maskReply: spec.maskReply,
  };
  return {
    name: spec.name,
    isJudge: spec.isJudge ?? false,
    writesAnswer: spec.writesAnswer ?? !spec.isJudge,
    tags: Object.entries({ documents: DOCUMENTS_FIELD, ...OPTIONAL_INPUTS, ...inputs }).flatMap(([name, field]) =>
      field.data && !field.commonTag ? name : [],
    ),
    outputs: Object.keys(spec.outputs),
    defaults: { ...spec.defaults, model: null },
    plainDefaults: spec.plain?.defaults,
    expendable: [...Object.keys(OPTIONAL_INPUTS), ...spec.expendable],
    stop: ["\nProblem:"],
    queries: (fields) =>
      Object.keys(inputs)
        .filter((name) => inputs[name]?.data)
        .map((name) => asLines(fields[name]))
        .reverse(),
    render: followingInstructions(rendererFor({ ...spec, inputs })),
    parse: (reply, config) => spec.read(readFields(reply, format), config?.format === "plain"),
    faultIn: (demo) =>
      faultInFields("input", demo.input, { ...inputs, documents: DOCUMENTS_FIELD }) ??
      faultInFields("output", demo.output, spec.outputs),
  };
}

function faultInFields(side: string, given: Record<string, string>, specs: Record<string, FieldSpec>): string | null {
  const names = Object.keys(specs);
  const stray = Object.keys(given).find((name) => !names.includes(name));
  if (stray) return `${side}.${stray} is not a field of this role. Its ${side} fields are ${names.join(", ")}.`;
  const missing = names.find((name) => !specs[name]?.optional && !given[name]?.trim());
  return missing ? `${side}.${missing} is required.` : null;
}
