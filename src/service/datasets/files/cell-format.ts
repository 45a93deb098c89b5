import SSF from "ssf";

/** A spreadsheet keeps this many digits. Those after them are noise from binary fractions. */
const DIGITS = 15;
const MAX_FORMAT_LENGTH = 255;

const rounded = (value: number): number => Number(value.toPrecision(DIGITS));

/** A workbook's code for a built-in format, or the one it spells out. */
export function formatCode(id: number, custom: ReadonlyMap<number, string>): string {
  const isEastAsianDate = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  const code = custom.get(id) ?? (isEastAsianDate ? "yyyy-mm-dd" : SSF.get_table()[id]) ?? "General";
  return code.length > MAX_FORMAT_LENGTH ? "General" : code;
}

export function isDateFormat(code: string): boolean {
  return code !== "General" && SSF.is_date(code);
}

/** A number as its author typed it: `007`, `12.5%`, `1/3`, a date. A format that rounds or decorates it is ignored. */
export function showNumber(stored: string, code: string, date1904: boolean): string {
  const value = Number(stored);
  if (stored.trim() === "" || !Number.isFinite(value)) return stored;
  const bare = code.replace(/"[^"]*"|\\.|\[[^\]]*\]/g, "");
  const full = /^-?\d+$/.test(stored) ? stored : String(rounded(value));
  if (isDateFormat(code)) return SSF.format(isoFormat(value, code, bare), value, { date1904 }) || full;
  if (bare.includes("%")) return `${rounded(value * 100)}%`;
  if (/\?\/[?\d]/.test(bare)) return showFraction(value) ?? full;
  if (!/^0+(\.0+)?$/.test(code)) return full;
  const padded = SSF.format(code, value);
  return Number.isSafeInteger(Math.trunc(value)) && Number(padded) === rounded(value) ? padded : full;
}

function isoFormat(value: number, code: string, bare: string): string {
  const seconds = /s/i.test(bare) ? ":ss" : "";
  if (/\[(h+|m+|s+)\]/i.test(code)) return `[h]:mm${seconds}`;
  if (!/[dy]|mmm/i.test(bare)) return `hh:mm${seconds}`;
  return Number.isInteger(value) ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss";
}

function showFraction(value: number): string | undefined {
  const shown = SSF.format("???/???", value).replaceAll(" ", "");
  const [numerator = 0, denominator = 1] = shown.split("/").map(Number);
  return denominator > 1 && Math.abs(numerator / denominator - value) < 1e-12 ? shown : undefined;
}
