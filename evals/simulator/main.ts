import { Command } from "commander";
import { ZodError } from "zod";
import { SIMULATOR_MODEL, type SimulatorOptions, startSimulator } from "./server.ts";

const command = new Command("simulator")
  .description("Serves the simulated model, OpenAI-compatible, on 127.0.0.1.")
  .option("--port <number>", "the port (default: any free one)", Number)
  .option("--seed <number>", "the same seed and prompt give the same reply (default: 1)", Number)
  .option("--error-rate <0..1>", "the share of steps that are wrong (default: 0)", Number)
  .option("--error-growth <0..1>", "what each step of a reply adds to the next one's error rate (default: 0)", Number)
  .option("--same-mistake-rate <0..1>", "the share of problems on which whole attempts err alike (default: 0)", Number)
  .option("--weakness-rate <0..1>", "what a multiplication adds to its step's error rate (default: 0)", Number)
  .option("--heeds-prompts", "let demos and instructions change its mistakes")
  .option("--verdict-error-rate <0..1>", "the share of verdicts that are wrong (default: 0)", Number)
  .option("--untidy-rate <0..1>", "the share of replies that stray from their format (default: 0)", Number)
  .option("--latency-ms <number>", "the wait before each reply (default: 0)", Number)
  .parse();

try {
  const { url } = await startSimulator(command.opts<SimulatorOptions>());
  console.log(`The simulated model "${SIMULATOR_MODEL}" is at ${url}`);
} catch (error) {
  command.error(describe(error));
}

function describe(error: unknown): string {
  if (!(error instanceof ZodError)) return error instanceof Error ? error.message : String(error);
  const flagOf = (key: unknown): string => `--${String(key).replace(/[A-Z]/g, "-$&").toLowerCase()}`;
  return error.issues.map(({ path, message }) => `${flagOf(path[0])}: ${message}`).join("\n");
}
