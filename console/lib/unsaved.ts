import { useLayoutEffect, useRef } from "preact/hooks";

/** One token for each editor that holds changes. */
const unsaved = new Set<object>();

/** True if nothing would be lost by leaving the page, or the user says that it may be. */
export function mayLeave(): boolean {
  return unsaved.size === 0 || confirm("This page has changes that are not saved. Leave it, and lose them?");
}

const pageOf = (url: string): string | undefined => new URL(url).hash.split("?")[0];

/** Call it before anything else listens to the address, so that a refused move is never seen. */
export function guardUnsaved(): void {
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
  addEventListener("hashchange", (event) => {
    if (pageOf(event.oldURL) === pageOf(event.newURL) || mayLeave()) return;
    event.stopImmediatePropagation();
    history.pushState(null, "", event.oldURL);
  });
}

/** Asks before the page is left, while `hasChanges`. Call the result to leave without a question after saving. */
export function useUnsaved(hasChanges: boolean): () => void {
  const token = useRef(null);
  const release = (): void => void unsaved.delete(token);
  useLayoutEffect(() => {
    if (hasChanges) unsaved.add(token);
    return release;
  }, [hasChanges]);
  return release;
}
