import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from "preact/hooks";

// Pages load their data after they appear, so the browser cannot put the user back where they were. This does.

/** How an address was left. */
interface Visit {
  scroll: number;
  /** Each list's page and the like, by name. */
  kept: Map<string, unknown>;
}

const PATIENCE_MS = 10_000;
const USER_MOVES = ["wheel", "touchstart", "pointerdown", "keydown"];

/** By address, the latest last. */
const visits = new Map<string, Visit>();
/** What the components on the page hold now. */
const live = new Map<string, unknown>();
let address: string | undefined;
/** The visit that the user has come back to. A component takes its value out as it mounts. */
let resumed: Visit | undefined;
let isGoingBack = false;
let restoring: AbortController | undefined;

const pathOf = (hash: string): string => hash.replace(/\?.*/, "");

/** Call it before the page at a new address renders, while the last one is still on the screen. */
export function arrive(): void {
  if (location.hash === address) return;
  if (address !== undefined) {
    const scroll = resumed && restoring?.signal.aborted === false ? resumed.scroll : scrollY;
    visits.delete(address);
    visits.set(address, { scroll, kept: new Map([...(resumed?.kept ?? []), ...live]) });
  }
  restoring?.abort();
  address = location.hash;
  // A link makes an entry of the history with no state. Back and Forward come to one that was marked here.
  resumed = isGoingBack || history.state?.isVisited ? visits.get(address) : undefined;
  isGoingBack = false;
  history.replaceState({ ...history.state, isVisited: true }, "");
  history.scrollRestoration = "manual";
}

/** After a return, holds the old position while the page's parts load, until the user moves. False on a new visit. */
export function restoreScroll(): boolean {
  if (!resumed) return false;
  const { scroll } = resumed;
  const stop = new AbortController();
  const observer = new ResizeObserver(() => scrollTo(0, scroll));
  observer.observe(document.body);
  stop.signal.addEventListener("abort", () => observer.disconnect());
  for (const move of USER_MOVES) addEventListener(move, () => stop.abort(), { signal: stop.signal, passive: true });
  setTimeout(() => stop.abort(), PATIENCE_MS);
  restoring = stop;
  return true;
}

/** The attributes of a link that returns to a page as it was last seen, with its filters. */
export function backTo(href: string): { href: string; onClick: (event: MouseEvent) => void } {
  return {
    href: [...visits.keys()].findLast((visited) => pathOf(visited) === href) ?? href,
    onClick({ ctrlKey, metaKey, shiftKey }) {
      // With one of these keys the link opens elsewhere.
      isGoingBack = !(ctrlKey || metaKey || shiftKey);
    },
  };
}

export function forgetVisits(): void {
  restoring?.abort();
  visits.clear();
  address = undefined;
  resumed = undefined;
}

/** Keeps a value for the user's return to this page. On that return it gives what was kept. */
export function useKept<T>(name: string, value: T): T | undefined {
  const [kept] = useState(() => take<T>(name));
  useLive(name, value);
  return kept;
}

/** Like `useState`, but going back to the page brings the value back. The name must be the only one on its page. */
export function useKeptState<T>(name: string, initial: T): [T, Dispatch<StateUpdater<T>>] {
  const state = useState(() => take<T>(name) ?? initial);
  useLive(name, state[0]);
  return state;
}

function take<T>(name: string): T | undefined {
  const value = resumed?.kept.get(name);
  resumed?.kept.delete(name);
  return value as T | undefined;
}

function useLive(name: string, value: unknown): void {
  useLayoutEffect(() => {
    live.set(name, value);
    return () => void live.delete(name);
  }, [name, value]);
}
