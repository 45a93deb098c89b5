import { type Command, InvalidArgumentError } from "commander";
import { IS_INSTALLED } from "./root.ts";

export interface CommonOptions {
  json?: boolean;
  data?: string;
}

/** A command that does something, with the options that all of them take. */
export function addCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option("--json", "print one line of JSON")
    .option("--data <dir>", `the data folder (default: .cairn in ${IS_INSTALLED ? "this folder" : "the checkout"})`);
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}

export function parseCountUpTo(most: number): (text: string) => number {
  return (text) => {
    const count = parseCount(text);
    if (count > most) throw new InvalidArgumentError(`Give at most ${most}.`);
    return count;
  };
}

export function parseAmount(text: string): number {
  const amount = Number(text);
  if (!Number.isFinite(amount) || amount <= 0) throw new InvalidArgumentError("Give a number above 0.");
  return amount;
}

export function parseSeed(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}
