import { QueryClient, useQuery } from "@tanstack/preact-query";
import { useEffect, useId } from "preact/hooks";
import { signOutIfRefused } from "./key.ts";

export interface Load<T> {
  /** Undefined until the first answer. It stays while `reload` or a poll is under way. */
  data: T | undefined;
  error: unknown;
  reload: () => void;
}

export interface LoadOptions<T> {
  /** Loads again for as long as this holds, unless the tab is hidden. */
  pollWhile?: (data: T) => boolean;
  pollMs?: number;
}

/** For what changes too slowly, or costs too much, to be polled every second. */
export const SLOW_POLL_MS = 5_000;

// An answer is dropped with the component that asked, so signing out forgets it. A local server needs no network.
const client = new QueryClient({ defaultOptions: { queries: { gcTime: 0, retry: false, networkMode: "always" } } });

/** Calls `load` now and whenever `inputs` change. An answer to earlier inputs is never shown. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[], options: LoadOptions<T> = {}): Load<T> {
  const { pollWhile, pollMs = 1000 } = options;
  const { data, error, refetch } = useQuery(
    {
      queryKey: [useId(), ...inputs],
      queryFn: load,
      refetchInterval: ({ state }) => (!state.error && state.data && pollWhile?.(state.data) ? pollMs : false),
    },
    client,
  );
  useEffect(() => signOutIfRefused(error), [error]);
  return { data: error ? undefined : data, error, reload: () => void refetch() };
}
