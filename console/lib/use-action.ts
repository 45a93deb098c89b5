import { useRef, useState } from "preact/hooks";
import { signOutIfRefused } from "./key.ts";

export interface Action<Args extends unknown[]> {
  /** Never throws, and does nothing while the last call is under way. */
  run: (...args: Args) => Promise<void>;
  busy: boolean;
  error: unknown;
}

/** Something that a button or a form does. Show `error` with `ErrorNotice`. */
export function useAction<Args extends unknown[]>(act: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  const underWay = useRef(false);
  async function run(...args: Args): Promise<void> {
    if (underWay.current) return;
    underWay.current = true;
    setState({ busy: true });
    try {
      await act(...args);
      setState({ busy: false });
    } catch (error) {
      signOutIfRefused(error);
      setState({ busy: false, error });
    } finally {
      underWay.current = false;
    }
  }
  return { run, busy: state.busy, error: state.error };
}
