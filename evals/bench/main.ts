import { inspect } from "node:util";
import { Command } from "commander";
import { BENCHMARKS } from "./benchmarks.ts";
import { addGraderTrial } from "./grader/command.ts";
import { addExperiments } from "./reasoning/command.ts";
import { addTuning } from "./tuning/command.ts";

const command = new Command("bench")
  .description("Measures one of the figures in docs/benchmarks.md. With no name, lists them.")
  .argument("[name]")
  .option("--json", "print JSON")
  .action((name: string | undefined, { json }) => (name === undefined ? list(json) : measure(name, json)));
addExperiments(command);
addGraderTrial(command);
addTuning(command);
await command.parseAsync();

function list(json?: true): void {
  const rows = Object.entries(BENCHMARKS).map(([name, [what]]) => ({ name, what }));
  rows.push(...command.commands.map((each) => ({ name: each.name(), what: each.description() })));
  console.log(json ? JSON.stringify(rows, null, 2) : rows.map(({ name, what }) => name.padEnd(12) + what).join("\n"));
}

async function measure(name: string, json?: true): Promise<void> {
  const benchmark = Object.hasOwn(BENCHMARKS, name) ? BENCHMARKS[name] : undefined;
  if (!benchmark) return command.error(`No benchmark is named ${name}. Use ${Object.keys(BENCHMARKS).join(", ")}.`);
  try {
    const text = JSON.stringify(await benchmark[1](), rounded, 2);
    console.log(json ? text : inspect(JSON.parse(text), { depth: null, breakLength: 120, maxArrayLength: null }));
  } catch (error) {
    command.error(error instanceof Error ? error.message : String(error));
  }
}

function rounded(_key: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
}
