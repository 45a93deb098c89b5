import { readFileSync } from "node:fs";
import type { Verdict } from "../../src/engine/domain/checker.ts";
import { parseJsonLines } from "../support/shared-data.ts";

export interface CheckCase {
  /** A body for `POST /v1/checks`. */
  check: { kind: string; task?: string } & Record<string, unknown>;
  /** Any of these is right. */
  verdict: Verdict[];
  relation?: string;
}

const CASES = parseJsonLines<CheckCase>(readFileSync(new URL("checks.jsonl", import.meta.url), "utf8"));

/** The cases of one kind of check; for `answer`, of one task. */
export function checkCases(kind: string, task?: string): CheckCase[] {
  return CASES.filter(({ check }) => check.kind === kind && check.task === task);
}
