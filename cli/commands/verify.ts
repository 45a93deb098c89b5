import type { Command } from "commander";
import type { ReceiptReport } from "../../src/engine/receipts/verify.ts";
import { tryParseJson } from "../../src/lib/json.ts";
import { oneLine } from "../../src/lib/text.ts";
import type { CommonOptions } from "../options.ts";
import { escapeInvisible, print } from "../output.ts";
import { readText } from "../read-text.ts";
import { showSolution } from "../show-run.ts";
import { UserError } from "../user-error.ts";

const EXIT_FAULTY = 2;

async function reportOn(path: string): Promise<ReceiptReport> {
  const value = tryParseJson(readText(path));
  if (value === undefined) throw new UserError(`Cannot verify ${path}. It is not JSON.`);
  const { UnreadableReceipt, verifyReceipt } = await import("../verify.ts");
  try {
    return verifyReceipt(value);
  } catch (error) {
    throw error instanceof UnreadableReceipt ? new UserError(`Cannot verify ${path}. ${error.message}`) : error;
  }
}

/** Every line is marked as quoted, and characters that hide or reorder text are written as escapes. */
function showSuppliedCheck({ at, source }: ReceiptReport["supplied_checks"][number]): string[] {
  const lines = source.split(/\r?\n/).map((line) => `  | ${escapeInvisible(line)}`);
  return [
    `The check, from the receipt's ${at}:`,
    ...lines,
    "Whoever wrote the receipt chose this check. Trust the label only if it is the check that you expect.",
  ];
}

// Each part is kept to one line, so that a receipt's text cannot pose as the report's own.
function showReport(report: ReceiptReport): string {
  const { ok, answer, verification, evidence, rechecked, agreed, on_model_word, supplied_checks, faults } = report;
  if (!ok) return ["FAILED", ...faults.map(({ at, reason }) => `  ${oneLine(`${at}: ${reason}`)}`)].join("\n");
  const trusted = on_model_word.map(({ id, claim, verified_by }) => {
    return `  ${oneLine(`${id}: ${claim}`)}${verified_by.startsWith("checker") ? " (its formal part is checked)" : ""}`;
  });
  const solutions = [
    `Solutions, with each program run again: ${evidence.solutions.map(showSolution).join("; ")} (${evidence.class})`,
    "A receipt cannot show that they were written apart.",
    `Steps that two kinds of solution reach: ${oneLine(agreed.join(", ")) || "none"}`,
  ];
  return [
    `OK: ${verification}${supplied_checks.length > 0 ? ", resting on a check that the receipt itself supplies" : ""}`,
    `Answer: ${answer === null ? "none" : oneLine(answer)}`,
    ...(evidence.solutions.length > 1 ? solutions : []),
    `Steps checked again: ${oneLine(rechecked.join(", ")) || "none"}`,
    `Steps that rest on a model's word:${trusted.length === 0 ? " none" : ""}`,
    ...trusted,
    ...supplied_checks.flatMap(showSuppliedCheck),
  ].join("\n");
}

export function addVerify(cairn: Command): void {
  cairn
    .command("verify")
    .description("repeat a receipt's checks, with no server and no model")
    .argument("<file>", "the receipt, or - to read it from stdin")
    .option("--json", "print one line of JSON")
    .addHelpText("after", "\nExit codes: 0 it holds, 1 it cannot be read, 2 a check failed.")
    .action(async (path: string, options: CommonOptions) => {
      const report = await reportOn(path);
      print(options, report, showReport(report));
      if (!report.ok) process.exitCode = EXIT_FAULTY;
    });
}
