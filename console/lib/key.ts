import { CairnClient, CairnError } from "../../client/index.ts";
import { createStore } from "./store.ts";

const ITEM = "cairn.key";

/** The key in use. Without one, `notice` says why the last one was dropped. */
export const signedIn = createStore<{ key: string | null; notice?: string }>({
  key: sessionStorage.getItem(ITEM) ?? localStorage.getItem(ITEM),
});

export function clientFor(apiKey: string): CairnClient {
  return new CairnClient({ url: location.origin, apiKey });
}

/** The public API, with the key in use. */
export function api(): CairnClient {
  return clientFor(signedIn.get().key ?? "");
}

function forget(): void {
  sessionStorage.removeItem(ITEM);
  localStorage.removeItem(ITEM);
}

export function signIn(key: string, remember: boolean): void {
  forget();
  (remember ? localStorage : sessionStorage).setItem(ITEM, key);
  signedIn.set({ key });
}

export function signOut(notice?: string): void {
  forget();
  signedIn.set({ key: null, notice });
}

export function signOutIfRefused(error: unknown): void {
  if (error instanceof CairnError && error.status === 401 && signedIn.get().key) {
    signOut("That key is unknown or was revoked. Sign in with another.");
  }
}

/** Signs in from `/#key=…`. A fragment is never sent to a server, and this takes it out of the address bar. */
export function takeKeyFromLink(): void {
  const key = /^#key=(.*)$/.exec(location.hash)?.[1];
  if (key === undefined) return;
  history.replaceState(null, "", "#/");
  if (key) signIn(key, false);
}
