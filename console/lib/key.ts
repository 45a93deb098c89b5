import { CairnClient, CairnError } from "../../client/index.ts";
import { createStore } from "./store.ts";

const ITEM = "cairn.key";
/** Changes at each sign-out. A tab's own key holds only while the tab's copy matches, even if it slept through that. */
const SIGNED_OUT = "cairn.signed-out";

function storedKey(): string | null {
  if (sessionStorage.getItem(SIGNED_OUT) !== localStorage.getItem(SIGNED_OUT)) sessionStorage.removeItem(ITEM);
  return sessionStorage.getItem(ITEM) ?? localStorage.getItem(ITEM);
}

/** The key in use. Without one, `notice` says why the last one was dropped. */
export const signedIn = createStore<{ key: string | null; notice?: string }>({ key: storedKey() });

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
  const mark = localStorage.getItem(SIGNED_OUT);
  if (mark === null) sessionStorage.removeItem(SIGNED_OUT);
  else sessionStorage.setItem(SIGNED_OUT, mark);
  (remember ? localStorage : sessionStorage).setItem(ITEM, key);
  signedIn.set({ key });
}

/** Signs out every tab of this browser. */
export function signOut(): void {
  forget();
  localStorage.setItem(SIGNED_OUT, String(Date.now()));
  signedIn.set({ key: null });
}

export function followOtherTabs(): void {
  const check = (): void => {
    const { key } = signedIn.get();
    if (key && key !== storedKey()) signedIn.set({ key: null, notice: "You signed out in another tab." });
  };
  addEventListener("storage", (event) => event.key === SIGNED_OUT && check());
  // A page that Back brings out of the browser's cache has heard no events.
  addEventListener("pageshow", check);
}

export function signOutIfRefused(error: unknown): void {
  if (error instanceof CairnError && error.status === 401 && signedIn.get().key) {
    // Other tabs may have other keys, which are still good.
    forget();
    signedIn.set({ key: null, notice: "That key is unknown or was revoked. Sign in with another." });
  }
}

/** Signs in from `/#key=…`. A fragment is never sent to a server, and this takes it out of the address bar. */
export function takeKeyFromLink(): void {
  const key = /^#key=(.*)$/.exec(location.hash)?.[1];
  if (key === undefined) return;
  history.replaceState(null, "", "#/");
  if (key) signIn(key, false);
}
