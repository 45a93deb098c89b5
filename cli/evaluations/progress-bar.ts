import type { EvaluationSummary } from "../../src/service/evaluations/schemas.ts";

const WIDTH = 30;

/** Draws on stderr: in place at a terminal, else a line at each tenth. */
export function progressBar(): (progress: EvaluationSummary) => void {
  let tenths = 0;
  return ({ done, total, spent, status }) => {
    const share = done / Math.max(total, 1);
    const bar = "#".repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, "-");
    const line = `[${bar}] ${done}/${total} runs, ${spent.calls} calls`;
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${status === "running" ? line : ""}`);
    else if (Math.floor(share * 10) > tenths) console.error(line);
    tenths = Math.floor(share * 10);
  };
}
