const MARK = "\ue000";
const MASKED = new RegExp(`${MARK}((?:%[0-9a-f]{4}|[A-Za-z0-9])*)${MARK}`, "g");

/**
 * Encodes text as one opaque word, so that the readers of replies find no label or separator in it. `unmask` restores
 * it.
 */
export function mask(text: string): string {
  return MARK + text.replace(/[^A-Za-z0-9]/g, (unit) => `%${unit.charCodeAt(0).toString(16).padStart(4, "0")}`) + MARK;
}

export function unmask(text: string): string {
  return text.replace(MASKED, (_all, word: string) =>
    word.replace(/%(.{4})/g, (_escape, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))),
  );
}
