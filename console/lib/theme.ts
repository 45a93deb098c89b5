const ITEM = "cairn.theme";

/** Without a stored choice the system's theme holds. */
export function applyStoredTheme(): void {
  document.documentElement.dataset.theme = localStorage.getItem(ITEM) ?? "system";
}

export function toggleTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (localStorage.getItem(ITEM) ?? system) === "dark" ? "light" : "dark";
  if (next === system) localStorage.removeItem(ITEM);
  else localStorage.setItem(ITEM, next);
  applyStoredTheme();
}
