import "./dialog.css";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../lib/use-action.ts";
import { Button } from "./button.tsx";
import { Form } from "./field.tsx";
import { ErrorNotice } from "./states.tsx";

interface DialogProps {
  title: string;
  /** The label of the button that does it. */
  confirm: string;
  danger?: boolean;
  /** If it throws, the dialog stays and shows why. Otherwise it closes. */
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal form, open for as long as it is rendered. */
export function Dialog({ title, confirm, danger, onConfirm, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const close = (): void => dialog.current?.close();
  const submit = useAction(() => onConfirm().then(close));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <Form onSubmit={submit.run}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <ErrorNotice error={submit.error} />
        <footer class="row">
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"} busy={submit.busy}>
            {confirm}
          </Button>
        </footer>
      </Form>
    </dialog>
  );
}
