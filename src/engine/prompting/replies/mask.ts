const MARK = "\ue000";
const SEALED = new RegExp(`${MARK}((?:%[0-9a-f]{4}|[A-Za-z0-9])*)${MARK}`, "g");

/** Writes text as one word, which passes through the lenient readers untouched. */
export function seal(text: string): string {
  return MARK + text.replace(/[^A-Za-z0-9]/g, (unit) => `%${unit.charCodeAt(0).toString(16).padStart(4, "0")}`) + MARK;
}

export function unseal(text: string): string {
  return text.replace(SEALED, (_all, word: string) =>
    word.replace(/%(.{4})/g, (_escape, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))),
  );
}
