import { QueryClient, useQuery } from "@tanstack/preact-query";
import { useEffect, useId } from "preact/hooks";
import { explainError } from "./explain-error.ts";
import { signOutIfRefused } from "./key.ts";

export interface Load<T> {
  /** Undefined until the first answer. It stays while `reload` or a poll is under way. */
  data: T | undefined;
  error: unknown;
  /** `data` is an earlier answer, since asking again has failed several times. It is still being tried. */
  isStale?: boolean;
  reload: () => void;
}

export interface LoadOptions<T> {
  /** Loads again for as long as this holds, unless the tab is hidden. */
  pollWhile?: (data: T) => boolean;
  pollMs?: number;
}

/** For what changes too slowly, or costs too much, to be polled every second. */
export const SLOW_POLL_MS = 5_000;
const POLL_MS = 1_000;
const QUIET_RETRIES = 2;

// An answer is dropped with the component that asked, so signing out forgets it. A local server needs no network.
const client = new QueryClient({ defaultOptions: { queries: { gcTime: 0, networkMode: "always" } } });

/** A fault that may pass does not take away what the page already shows. */
const isWaitedOut = (data: unknown, error: unknown): boolean =>
  data !== undefined && error !== null && explainError(error).mayPass;

/** Calls `load` now and whenever `inputs` change. An answer to earlier inputs is never shown. */
export function useLoad<T>(
  load: (context: { signal: AbortSignal }) => Promise<T>,
  inputs: unknown[],
  options: LoadOptions<T> = {},
): Load<T> {
  const { pollWhile, pollMs = POLL_MS } = options;
  const queryKey = [useId(), ...inputs];
  const { data, error, refetch } = useQuery(
    {
      queryKey,
      queryFn: load,
      retry: (failures, fault) => failures < QUIET_RETRIES && isWaitedOut(client.getQueryData(queryKey), fault),
      retryDelay: POLL_MS,
      refetchInterval: ({ state }) => {
        if (state.error) return isWaitedOut(state.data, state.error) && POLL_MS;
        return state.data && pollWhile?.(state.data) ? pollMs : false;
      },
    },
    client,
  );
  useEffect(() => signOutIfRefused(error), [error]);
  const reload = (): void => void refetch();
  if (isWaitedOut(data, error)) return { data, error: null, isStale: true, reload };
  return { data: error ? undefined : data, error, reload };
}
