import type { Command } from "commander";
import type { Finding } from "../doctor/finding.ts";
import { addCommand, type CommonOptions } from "../options.ts";
import { print, say } from "../output.ts";
import { readSettings } from "../settings.ts";

function showFinding({ model, check, status, message }: Finding): string {
  return `${status.padEnd(7)}  ${model === null ? "" : `${model}  `}${check.padEnd(17)}  ${message}`;
}

async function run(options: CommonOptions): Promise<void> {
  // Loaded here, so that the other commands start sooner.
  const { examine } = await import("../doctor/examine.ts");
  const findings: Finding[] = [];
  for await (const finding of examine(readSettings())) {
    findings.push(finding);
    if (!options.json) say(showFinding(finding));
  }
  const failures = findings.filter(({ status }) => status === "failed").length;
  print(options, { ok: failures === 0, findings }, `\n${failures} of ${findings.length} checks failed.`);
  if (failures > 0) process.exitCode = 1;
}

export function addDoctor(cairn: Command): void {
  addCommand(cairn, "doctor", "check the configuration and each model").action(run);
}
