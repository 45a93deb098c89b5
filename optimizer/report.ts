import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { showCalibration } from "../cli/calibrations/show.ts";
import { table } from "../cli/output.ts";
import type { Calibration } from "../client/index.ts";
import type { ProgramConfig } from "../src/engine/config.ts";
import { percent } from "../src/service/evaluations/conclusion.ts";
import type { Spent } from "../src/service/optimizations/schemas.ts";
import type { Result } from "./optimize.ts";
import { showScore, showSpent } from "./show.ts";

export interface Report extends Omit<Result, "winner"> {
  optimization_id: string;
  program: string;
  base_version: number;
  /** The stored winner. Null where nothing reached `test`. */
  version: number | null;
  /** The winner's, from the gate's runs. Null where there were none to measure. */
  calibration: Calibration | null;
  /** Between the live version and the winner. */
  diff: string;
  /** The server's count: retries and the gate included. */
  usage: Spent;
}

/** Prompts as their own lines, which read better than escaped JSON. */
export function diffOf(live: ProgramConfig, winner: ProgramConfig): string {
  const [before, after] = [linesOf(live, ""), linesOf(winner, "")];
  if (before === after) return "";
  const options = { context: 1, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch("live", "winner", before, after, undefined, undefined, options).trimEnd();
}

function linesOf(value: unknown, path: string): string {
  if (typeof value !== "object" || value === null) return `${path}: ${String(value).replaceAll("\n", "\n    ")}\n`;
  return Object.entries(value)
    .map(([key, inner]) => linesOf(inner, path ? `${path}.${key}` : key))
    .join("");
}

export function showReport(report: Report): string {
  const { stages, diff, outcome, reason, version, program, usage } = report;
  const rows = stages.map(({ stage, val, usage }) => [
    stage,
    `${percent(val.accuracy)} of ${val.items}`,
    Math.round(val.per_run.tokens),
    usage.calls,
  ]);
  const next =
    version === null || outcome === "no_improvement"
      ? "The live version stays."
      : `Version ${version} is stored and not live. To serve it: cairn program live ${program} ${version}`;
  return [
    diff,
    table([["AFTER", "RIGHT ON VAL", "TOKENS A RUN", "CALLS SPENT"], ...rows]),
    stages.map(({ stage, found }) => `${stage}: ${found}`).join("\n"),
    showEvidence(report),
    report.calibration && showCalibration(report.calibration),
    `${outcome}: ${reason}\nSpent ${showSpent(usage)}. ${next}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function showEvidence({ gate, verifier }: Report): string {
  const lines: string[] = [];
  if (gate) {
    const { items, live, candidate, version, evaluation_id, test_uses } = gate;
    lines.push(
      `On test (evaluation ${evaluation_id}):`,
      `  before, the live version: ${showScore({ items, ungraded: 0, ...live })}`,
      `  after, version ${version}: ${showScore({ items, ungraded: 0, ...candidate })}`,
    );
    if (live.errors + candidate.errors > 0) {
      lines.push(
        `  Failed runs count as wrong: ${live.errors} before, ${candidate.errors} after. The evaluation has their errors.`,
      );
    }
    if (test_uses > 1)
      lines.push(`  This test split has now served ${test_uses} gates, and each makes a lucky pass likelier.`);
  }
  if (verifier?.planted_errors === 0)
    lines.push("The Verifier changed, but no step had arithmetic to plant an error in.");
  else if (verifier) {
    const { planted_errors, accepted_by_live, accepted_by_candidate } = verifier;
    lines.push(
      `Of ${planted_errors} planted errors, the live Verifier accepted ${accepted_by_live} and the new one ${accepted_by_candidate}.`,
    );
  }
  return lines.join("\n");
}
