import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { type Explained, explainError, paramOf } from "../lib/explain-error.ts";
import { type FormField, inFormWords, type Worded } from "../lib/form-words.ts";
import { createStore, type Store } from "../lib/store.ts";

/** What a field shows under itself. */
export type Fault = Pick<Worded<unknown>, "message" | "within">;

export interface MountedField extends FormField {
  show: (fault: Fault | undefined) => void;
}

/** The fields of the form around a component. Outside a form there are none. */
export const FormFields = createContext<Store<MountedField[]> | null>(null);
const NO_FIELDS = createStore<MountedField[]>([]);

/** Makes a field known to its form. Gives its fault, and a way to dismiss it. */
export function useFault({ param, label, scale }: FormField): [Fault | undefined, () => void] {
  const fields = useContext(FormFields);
  const [fault, show] = useState<Fault>();
  useLayoutEffect(() => {
    const field = { param, label, scale, show };
    fields?.set([...fields.get(), field]);
    return () => fields?.set(fields.get().filter((each) => each !== field));
  }, [param, label, scale]);
  return [fault, () => show(undefined)];
}

/** Shows an error at the field that it is about. One that is about no field of the form is given back, in its words. */
export function usePlacedError(error: unknown): Explained | undefined {
  const fields = (useContext(FormFields) ?? NO_FIELDS).use();
  const explained = error ? explainError(error) : undefined;
  const worded = explained && inFormWords(explained.message, paramOf(error), fields);
  useLayoutEffect(() => {
    worded?.field?.show(worded);
    return () => worded?.field?.show(undefined);
  }, [error, worded?.field]);
  return explained && worded && !worded.field ? { ...explained, message: worded.message } : undefined;
}
