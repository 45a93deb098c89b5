import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { withQuery } from "../../client/http.ts";

// Routes live in the fragment, so that every path but the console's few files belongs to the API.

export type Query = Record<string, string | undefined>;

export interface Place {
  path: string;
  query: Query;
}

export interface Route {
  /** Such as `/runs/:id`. */
  path: string;
  /** Gets the value of each `:name` in the path, in order. */
  render: (...params: string[]) => ComponentChildren;
}

/** A link's address. Put ids into `path` with the client's `route` tag. Empty values are left out of the query. */
export function href(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value);
  return `#${given.length > 0 ? withQuery(path, Object.fromEntries(given)) : path}`;
}

/** `replace` keeps it out of the history, as suits a filter. */
export function navigate(path: string, query: Query = {}, { replace = false } = {}): void {
  if (replace) location.replace(href(path, query));
  else location.assign(href(path, query));
}

function currentPlace(): Place {
  const [path, ...search] = location.hash.slice(1).split("?");
  return { path: path || "/", query: Object.fromEntries(new URLSearchParams(search.join("?"))) };
}

export function usePlace(): Place {
  const [, show] = useState(location.hash);
  useLayoutEffect(() => {
    const update = (): void => show(location.hash);
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return currentPlace();
}

/** The values of the pattern's `:name` segments, or null if the path is another. */
export function matchPath(pattern: string, path: string): string[] | null {
  const found = new RegExp(`^${pattern.replace(/:\w+/g, "([^/]+)")}/?$`).exec(path);
  try {
    return found ? found.slice(1).map(decodeURIComponent) : null;
  } catch {
    return null;
  }
}
