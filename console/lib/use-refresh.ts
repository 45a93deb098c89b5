import { useEffect } from "preact/hooks";
import type { Load } from "./use-load.ts";

const REFRESH_MS = 5_000;

/** Keeps fresh what changes too slowly, or costs too much, to be polled every second. A hidden tab asks nothing. */
export function useRefresh<T>(load: Load<T>, isChanging: (data: T) => boolean): void {
  const { data, reload } = load;
  useEffect(() => {
    if (data === undefined || !isChanging(data)) return;
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [data]);
}
