import { existsSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { parseEnv } from "node:util";
import { ROOT } from "./root.ts";

export type Settings = Record<string, string>;

function withoutBlanks(values: Record<string, string | undefined>): Settings {
  return Object.fromEntries(Object.entries(values).flatMap(([name, value]) => (value?.trim() ? [[name, value]] : [])));
}

/** The environment over `.dev.vars`: the checkout's from anywhere inside it, else the current folder's. */
export function readSettings(): Settings {
  const inCheckout = (process.cwd() + sep).startsWith(ROOT + sep);
  const path = join(inCheckout ? ROOT : process.cwd(), ".dev.vars");
  const file = existsSync(path) ? parseEnv(readFileSync(path, "utf8")) : {};
  return { ...withoutBlanks(file), ...withoutBlanks(process.env) };
}
