import "./field.css";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FormField } from "../lib/form-words.ts";
import { createStore } from "../lib/store.ts";
import { type Fault, FormFields, type MountedField, useFault } from "./form-faults.ts";

interface Labelled extends Pick<FormField, "label" | "scale"> {
  /** Its name in the API, by which a refusal finds it. Default: the label, as `max_calls` is for "Max calls". */
  param?: string;
  hint?: ComponentChildren;
}

export interface Valued extends Labelled {
  value: string;
  onChange: (value: string) => void;
  required?: boolean;
}

/** What ties a control to its label and hint. */
export interface ControlProps {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": boolean;
}

interface FieldProps extends Labelled {
  children: (control: ControlProps, fault: Fault | undefined) => VNode;
}

/**
 * A label and a hint around any control. It shows the form's error, if that is about it, until it is edited. That draws
 * the control again before its `change` event, so one with a value must listen for `input`.
 */
export function Field({
  label,
  hint,
  param = label.toLowerCase().replaceAll(" ", "_"),
  scale,
  children,
}: FieldProps): VNode {
  const id = useId();
  const [fault, dismiss] = useFault({ param, label, scale });
  const alert = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!fault) return;
    // The focus comes from the button that was pressed, and never from a field that is being typed in.
    if (document.activeElement?.matches("button")) document.getElementById(id)?.focus();
    alert.current?.scrollIntoView({ block: "center" });
  }, [fault]);
  const notes = [fault && `${id}-fault`, hint && `${id}-hint`].filter(Boolean).join(" ");
  return (
    <div class="field" onInput={dismiss}>
      <label id={`${id}-label`} for={id}>
        {label}
      </label>
      {children({ id, "aria-describedby": notes || undefined, "aria-invalid": fault !== undefined }, fault)}
      {fault && (
        <small ref={alert} id={`${id}-fault`} role="alert">
          {fault.message}
        </small>
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface TextFieldProps extends Valued {
  type?: "text" | "password" | "number" | "date";
  placeholder?: string;
  autoFocus?: boolean;
}

export function TextField(props: TextFieldProps): VNode {
  const { label, hint, param, scale, onChange, autoFocus, type = "text", ...input } = props;
  const ref = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (autoFocus) ref.current?.focus();
  }, [autoFocus]);
  return (
    <Field label={label} hint={hint} param={param} scale={scale}>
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
export function TextArea({ label, hint, param, onChange, mono, rows = 3, ...area }: TextAreaProps): VNode {
  return (
    <Field label={label} hint={hint} param={param}>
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

export function Select({
  label,
  hint,
  param,
  onChange,
  options,
  ...select
}: Valued & { options: readonly Option[] }): VNode {
  const labelled = options.map((option) => (typeof option === "string" ? { value: option, label: option } : option));
  return (
    <Field label={label} hint={hint} param={param}>
      {(control) => (
        <select {...control} {...select} onInput={(event) => onChange(event.currentTarget.value)}>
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
      <input type="checkbox" checked={checked} onInput={(event) => onChange(event.currentTarget.checked)} />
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
  const [fields] = useState(() => createStore<MountedField[]>([]));
  return (
    <form
      class={classes}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <FormFields.Provider value={fields}>{children}</FormFields.Provider>
    </form>
  );
}
