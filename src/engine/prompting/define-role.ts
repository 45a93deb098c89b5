import type { Fields, Role, RoleInput } from "../domain/role.ts";
import type { Demo, RoleConfig, RoleName } from "../domain/version.ts";
import { OPTIONAL_LISTS } from "./optional-inputs.ts";
import { asLines, DOCUMENTS_FIELD, rendererFor } from "./render-prompt.ts";
import { type ReplyFields, type ReplyFormat, readFields } from "./replies/read-fields.ts";

export interface FieldSpec {
  description: string;
  optional?: true;
  /** An input that holds someone else's text. It is fenced in tags that the text cannot close. */
  data?: true;
  /** An output that is an array when the reply is JSON. */
  list?: true;
  /** Other labels that models give an output. */
  aliases?: string[];
}

export interface RoleSpec<Input extends Fields, Output> {
  name: RoleName;
  inputs: Record<Exclude<keyof Input & string, "earlier_steps">, FieldSpec>;
  outputs: Record<string, FieldSpec>;
  /** Follows the tenant's instruction, which cannot remove it. */
  rules?: string;
  /** Added to the prompt only where there are documents. */
  forDocuments?: { rules: string; demo: Demo };
  /** Rewords whatever in a data field could pass for this role's own reply. */
  escapeInput?: (text: string) => string;
  /** Labels that mean the model has gone on to another role's part. */
  endsAt: string[];
  maskReply?: ReplyFormat["maskReply"];
  expendable: (keyof Input & string)[];
  defaults: Omit<RoleConfig, "model">;
  /** The role's prompt where its `format` is `plain`. */
  plain?: {
    /** How to write the reply. It follows the tenant's instruction, in place of `rules`. */
    rules(input: RoleInput): string;
    /** A demo's output as the model should write it. */
    reply(output: Demo["output"]): string;
    defaults: Partial<RoleConfig>;
  };
  read(reply: ReplyFields, isPlain: boolean): Output | null;
}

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
    defaults: { ...spec.defaults, model: null },
    plainDefaults: spec.plain?.defaults,
    expendable: [...OPTIONAL_LISTS, ...spec.expendable],
    stop: ["\nProblem:"],
    queries: (fields) =>
      Object.keys(inputs)
        .filter((name) => inputs[name]?.data)
        .map((name) => asLines(fields[name]))
        .reverse(),
    render: rendererFor({ ...spec, inputs }),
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
