import { type Command, InvalidArgumentError, Option } from "commander";
import type { RolloutRequest } from "../../client/index.ts";
import { parseAmount } from "../options.ts";

const SECONDS: Record<string, number> = { m: 60, h: 3_600, d: 86_400 };

export interface RolloutOptions {
  shares?: number[];
  unit?: "session" | "user";
  margin?: number;
  maxTokenRatio?: number;
  window?: number;
  deadline?: number;
}

export function addRolloutOptions(command: Command): Command {
  return command
    .option("--shares <list>", "each stage's share (default: 0.05,0.25,0.5)", (text) =>
      text.split(",").map(parseAmount),
    )
    .addOption(
      new Option("--unit <unit>", "what is assigned to an arm (default: session)").choices(["session", "user"]),
    )
    .option("--margin <fraction>", "promotion shows it less than this worse (default: 0.05)", parseAmount)
    .option("--max-token-ratio <n>", "the multiple of the live version's tokens it may use (default: 2)", parseAmount)
    .option("--window <time>", "how long an outcome waits for feedback (default: 15m)", parseSeconds)
    .option("--deadline <time>", "when it ends as inconclusive (default: 14d)", parseSeconds);
}

export function rolloutRequest(version: number, options: RolloutOptions): RolloutRequest {
  const { shares, unit, margin, maxTokenRatio, window, deadline } = options;
  return {
    version,
    shares,
    unit,
    margin,
    max_token_ratio: maxTokenRatio,
    window_seconds: window,
    deadline_seconds: deadline,
  };
}

export function parseSeconds(text: string): number {
  const [, count, unit = ""] = /^(\d{1,9})([smhd]?)$/.exec(text) ?? [];
  if (count === undefined) throw new InvalidArgumentError("Give a time such as 90s, 15m, 2h or 7d.");
  return Number(count) * (SECONDS[unit] ?? 1);
}
