import "./checkbox-group.css";
import type { VNode } from "preact";
import { Checkbox } from "./field.tsx";

interface CheckboxGroupProps<Name extends string> {
  label: string;
  /** What each one means, by its name. */
  options: Record<Name, string>;
  value: Name[];
  onChange: (value: Name[]) => void;
}

export function CheckboxGroup<Name extends string>(props: CheckboxGroupProps<Name>): VNode {
  const { label, options, value, onChange } = props;
  return (
    <fieldset class="checkbox-group stack tight">
      <legend>{label}</legend>
      {(Object.keys(options) as Name[]).map((name) => (
        <div key={name}>
          <Checkbox
            label={name}
            checked={value.includes(name)}
            onChange={(checked) => onChange(checked ? [...value, name] : value.filter((other) => other !== name))}
          />
          <small>{options[name]}</small>
        </div>
      ))}
    </fieldset>
  );
}
