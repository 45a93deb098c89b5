import "./field.css";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Labelled {
  label: string;
  hint?: ComponentChildren;
}

interface Valued extends Labelled {
  value: string;
  onChange: (value: string) => void;
  required?: boolean;
}

/** What ties a control to its label and hint. */
export interface ControlProps {
  id: string;
  "aria-describedby": string | undefined;
}

/** A label and a hint around any control. */
export function Field({ label, hint, children }: Labelled & { children: (control: ControlProps) => VNode }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface TextFieldProps extends Valued {
  type?: "text" | "password" | "number" | "date";
  placeholder?: string;
  autoFocus?: boolean;
}

export function TextField({ label, hint, onChange, autoFocus, type = "text", ...input }: TextFieldProps): VNode {
  const ref = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (autoFocus) ref.current?.focus();
  }, [autoFocus]);
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <input
          {...control}
          {...input}
          ref={ref}
          // Preact's types take one kind of input at a time.
          type={type as "text"}
          step={type === "number" ? "any" : undefined}
          autocomplete="off"
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface TextAreaProps extends Valued {
  rows?: number;
  placeholder?: string;
  mono?: boolean;
}

/** Grows with its text. Ctrl+Enter or ⌘+Enter submits its form. */
export function TextArea({ label, hint, onChange, mono, rows = 3, ...area }: TextAreaProps): VNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <textarea
          {...control}
          {...area}
          class={mono ? "mono" : undefined}
          style={{ "--rows": rows }}
          rows={rows}
          spellcheck={!mono}
          onInput={(event) => onChange(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
          }}
        />
      )}
    </Field>
  );
}

/** Text alone is both the value and the label. */
export type Option = string | { value: string; label: string };

export function Select({ label, hint, onChange, options, ...select }: Valued & { options: readonly Option[] }): VNode {
  const labelled = options.map((option) => (typeof option === "string" ? { value: option, label: option } : option));
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select {...control} {...select} onChange={(event) => onChange(event.currentTarget.value)}>
          {labelled.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): VNode {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface FormProps {
  onSubmit: () => void;
  class?: string;
  children: ComponentChildren;
}

export function Form({ onSubmit, class: classes = "stack", children }: FormProps): VNode {
  return (
    <form
      class={classes}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
