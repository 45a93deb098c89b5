import "./dialog.css";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../lib/use-action.ts";
import { Button } from "./button.tsx";
import { Form } from "./field.tsx";
import { ErrorNotice } from "./states.tsx";

interface DialogProps {
  title: string;
  /** The label of the button that does it. */
  confirm: string;
  danger?: boolean;
  /** The form cannot be sent as it stands, and shows why. */
  blocked?: boolean;
  /** If it throws, the dialog stays and shows why. Otherwise it closes. */
  onConfirm: (cancelled: AbortSignal) => Promise<unknown>;
  /** `onConfirm` undoes its work when its signal aborts. Other dialogs cannot be cancelled while that is under way. */
  undoes?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal form, open for as long as it is rendered. */
export function Dialog({ title, confirm, danger, blocked, undoes, onConfirm, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const close = (): void => dialog.current?.close();
  const work = useRef(new AbortController());
  const [isUndoing, setUndoing] = useState(false);
  const submit = useAction(() => {
    work.current = new AbortController();
    return onConfirm(work.current.signal)
      .then(close)
      .finally(() => setUndoing(false));
  });
  function cancel(event?: Event): void {
    event?.preventDefault();
    if (!submit.busy) close();
    else if (undoes) {
      work.current.abort();
      setUndoing(true);
    }
  }
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onCancel={(event) => event.target === dialog.current && cancel(event)}
      onClose={onClose}
    >
      <Form onSubmit={() => blocked || submit.run()}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <ErrorNotice error={submit.error} />
        <footer class="row">
          <Button disabled={submit.busy && !undoes} busy={isUndoing} onClick={cancel}>
            {isUndoing ? "Cancelling…" : "Cancel"}
          </Button>
          <Button
            type="submit"
            variant={danger ? "danger" : "primary"}
            disabled={blocked || isUndoing}
            busy={submit.busy}
          >
            {confirm}
          </Button>
        </footer>
      </Form>
    </dialog>
  );
}
