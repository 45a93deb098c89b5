import { useEffect, useMemo, useState } from "preact/hooks";
import { signOutIfRefused } from "./key.ts";

export interface Load<T> {
  /** Undefined until the first answer. It stays while `reload` or a poll is under way. */
  data: T | undefined;
  error: unknown;
  reload: () => void;
}

export interface LoadOptions<T> {
  /** Loads again every second for as long as this holds. */
  pollWhile?: (data: T) => boolean;
}

const POLL_MS = 1000;

/** Calls `load` now and whenever `inputs` change. An answer to earlier inputs is never shown. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[], { pollWhile }: LoadOptions<T> = {}): Load<T> {
  const request = useMemo(() => ({}), inputs);
  const [round, setRound] = useState(0);
  const [result, setResult] = useState<{ request?: object; data?: T; error?: unknown }>({});

  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    load().then(
      (data) => {
        if (!wanted) return;
        setResult({ request, data });
        if (pollWhile?.(data)) timer = window.setTimeout(() => setRound(round + 1), POLL_MS);
      },
      (error: unknown) => {
        if (!wanted) return;
        signOutIfRefused(error);
        setResult({ request, error });
      },
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [request, round]);

  const { data, error } = result.request === request ? result : { data: undefined, error: undefined };
  const reload = (): void => {
    setResult({ request, data });
    setRound((last) => last + 1);
  };
  return { data, error, reload };
}
