import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { FileReading } from "../../../client/index.ts";
import type { ReadOptions } from "../../../src/service/datasets/schemas.ts";
import { withLabels } from "../../lib/form-words.ts";
import { optionalText } from "../../lib/optional.ts";
import { Checkbox, Field, Select, TextField } from "../../ui/field.tsx";
import { Warnings } from "../../ui/warnings.tsx";

type Param = keyof ReadOptions;

interface ColumnField {
  param: Param;
  label: string;
  part: keyof FileReading["columns"];
  several?: boolean;
}

const COLUMNS: ColumnField[] = [
  { param: "problem_column", label: "Problem columns", part: "problem", several: true },
  { param: "expected_column", label: "Answer column", part: "expected" },
  { param: "choices_column", label: "Choices columns", part: "choices", several: true },
  { param: "documents_column", label: "Documents column", part: "documents" },
  { param: "split_column", label: "Split column", part: "split" },
];

/** `values` has the label of each value, where the option is picked from a list. */
const OPTIONS: { param: Param; label: string; hint?: string; values?: Record<string, string> }[] = [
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

const VALUES = OPTIONS.flatMap(({ values = {} }) => Object.entries(values).map(([param, label]) => ({ param, label })));

/** An import's warnings, which name its options as the form does. */
export function ImportWarnings({ warnings }: { warnings: string[] }): VNode {
  return <Warnings warnings={warnings.map((warning) => withLabels(warning, [...COLUMNS, ...OPTIONS, ...VALUES]))} />;
}

/** What was picked, by its query parameter. What was not is left to the server. */
export type Picked = Partial<Record<Param, string | string[]>>;

export function readOptions(picked: Picked): ReadOptions {
  // Commas part the names of several columns. The server finds a name without its punctuation too.
  const joined = (names: string[]): string =>
    names.map((name) => (names.length > 1 ? name.replaceAll(",", " ") : name)).join(",");
  const given = Object.entries(picked).map(([param, value]) => {
    const text = optionalText(joined([value].flat()));
    return [param, param === "choices_column" ? (text ?? "none") : text];
  });
  return Object.fromEntries(given);
}

interface ReadOptionProps {
  /** The file's own. */
  columns: string[];
  /** What the server took each part from, where it could read the file. */
  used: FileReading["columns"] | undefined;
  picked: Picked;
  onChange: (picked: Picked) => void;
  /** The option that the server refused, which must be in view. */
  faulty: string | null;
}

export function ReadOptionFields({ columns, used, picked, onChange, faulty }: ReadOptionProps): VNode {
  const pickers = COLUMNS.map(({ param, label, part, several }) => {
    const found = [used?.[part] ?? []].flat();
    const ticked = [picked[param] ?? found].flat();
    const names = [...new Set([...columns, ...found])];
    const pick = (value: string | string[]): void => onChange({ ...picked, [param]: value });
    if (columns.length === 0) return null;
    if (several) return <ColumnTicks key={param} {...{ param, label, names, ticked }} onChange={pick} />;
    const automatic = { value: "", label: found[0] && !picked[param] ? `Automatic: ${found[0]}` : "Automatic" };
    const options = [automatic, ...names, { value: "none", label: "None" }];
    return <Select key={param} {...{ param, label, options }} value={String(picked[param] ?? "")} onChange={pick} />;
  });
  const [problem, expected, choices, ...others] = pickers;
  const more = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    const isHidden = [...COLUMNS.slice(2), ...OPTIONS].some(({ param }) => param === faulty);
    if (more.current && isHidden) more.current.open = true;
  }, [faulty]);
  return (
    <>
      {problem}
      {expected}
      <details ref={more}>
        <summary>More options</summary>
        <div class="stack read-options">
          {choices}
          <div class="fields">
            {others}
            {OPTIONS.map(({ values, ...described }) => {
              const { param } = described;
              const field = {
                ...described,
                value: String(picked[param] ?? ""),
                onChange: (text: string) => onChange({ ...picked, [param]: text }),
              };
              const options = values && Object.entries(values).map(([value, label]) => ({ value, label }));
              return options ? (
                <Select key={param} {...field} options={options} />
              ) : (
                <TextField key={param} {...field} placeholder="Automatic" />
              );
            })}
          </div>
        </div>
      </details>
    </>
  );
}

interface ColumnTicksProps extends Pick<ColumnField, "param" | "label"> {
  names: string[];
  ticked: string[];
  onChange: (ticked: string[]) => void;
}

function ColumnTicks({ param, label, names, ticked, onChange }: ColumnTicksProps): VNode {
  const hint = ticked.length > 1 ? `In this order: ${ticked.join(", ")}` : undefined;
  return (
    <Field param={param} label={label} hint={hint}>
      {(control) => (
        <fieldset {...control} aria-labelledby={`${control.id}-label`} class="column-ticks">
          {names.map((name) => (
            <Checkbox
              key={name}
              label={name}
              checked={ticked.includes(name)}
              onChange={(on) => onChange(on ? [...ticked, name] : ticked.filter((each) => each !== name))}
            />
          ))}
        </fieldset>
      )}
    </Field>
  );
}
