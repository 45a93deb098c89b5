import { SANDBOX_LIMITS } from "../limits.ts";

/** Defines `show(value)`: a value as `console.log` prints it. */
export const SHOW = `
const LONGEST = ${SANDBOX_LIMITS.outputCharacters + 1};
function show(value, parents = []) {
  if (typeof value === "string") return parents.length ? stringify(value) : value;
  if (typeof value === "function") return "[Function " + value.name + "]";
  if (typeof value !== "object" || value === null) return String(value);
  if (parents.includes(value)) return "[Circular]";
  if (parents.length > 8) return "…";
  const inner = (item) => show(item, [...parents, value]);
  const list = (items, each) => {
    let text = "", separator = "";
    for (const item of items) {
      text += separator + each(item);
      separator = ", ";
      if (text.length > LONGEST) break;
    }
    return text;
  };
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) return "[" + list(value, inner) + "]";
  if (value instanceof Set) return "Set {" + list(value, inner) + "}";
  if (value instanceof Map) return "Map {" + list(value, ([key, item]) => inner(key) + " => " + inner(item)) + "}";
  if (value instanceof Date) return value.toJSON() ?? "Invalid Date";
  if (value instanceof Promise) return "[Promise]";
  if (typeof value.toString === "function" && value.toString !== Object.prototype.toString) return value.toString();
  return "{" + list(Object.keys(value), (key) => key + ": " + inner(value[key])) + "}";
}`;
