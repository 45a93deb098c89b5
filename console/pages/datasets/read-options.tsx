import type { VNode } from "preact";
import type { ReadOptions } from "../../../src/service/datasets/schemas.ts";
import { optionalText } from "../../lib/optional.ts";
import { Select, TextField } from "../../ui/field.tsx";

interface OptionField {
  param: keyof ReadOptions;
  label: string;
  hint?: string;
  /** By value, where the option is picked from a list. */
  values?: Record<string, string>;
}

const FIELDS: OptionField[] = [
  { param: "problem_column", label: "Problem column", hint: "Or several, with commas" },
  { param: "expected_column", label: "Expected column", hint: "Or none" },
  { param: "choices_column", label: "Choices column", hint: "Or several, or none" },
  { param: "documents_column", label: "Documents column", hint: "Or none" },
  { param: "split_column", label: "Split column", hint: "Or none" },
  { param: "sheet", label: "Sheet", hint: "Of a workbook" },
  {
    param: "choice_answers",
    label: "Choice answers",
    values: { "": "Automatic", label: "Labels", text: "Texts", from_0: "Count from 0", from_1: "Count from 1" },
  },
  { param: "decimal_mark", label: "Decimal mark", values: { "": "Automatic", point: "Point", comma: "Comma" } },
  {
    param: "alternatives",
    label: "Alternatives",
    hint: "What a list expects",
    values: { "": "One answer", true: "Any item" },
  },
  { param: "verbatim", label: "Verbatim", values: { "": "Unwrap answers", true: "Keep as written" } },
];

/** What was typed or picked, by its query parameter. */
export type TypedOptions = Record<string, string>;

export const isReadOption = (name: unknown): boolean => FIELDS.some(({ param }) => param === name);

export function readOptions(typed: TypedOptions): ReadOptions {
  return Object.fromEntries(Object.entries(typed).map(([param, text]) => [param, optionalText(text)]));
}

export function ReadOptionFields({
  typed,
  onChange,
}: {
  typed: TypedOptions;
  onChange: (typed: TypedOptions) => void;
}): VNode {
  return (
    <div class="fields">
      {FIELDS.map(({ param, values, ...labels }) => {
        const field = {
          ...labels,
          value: typed[param] ?? "",
          onChange: (text: string) => onChange({ ...typed, [param]: text }),
        };
        return values ? (
          <Select key={param} {...field} options={Object.entries(values).map(([value, label]) => ({ value, label }))} />
        ) : (
          <TextField key={param} {...field} placeholder="Automatic" />
        );
      })}
    </div>
  );
}
