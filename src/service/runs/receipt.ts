import { surroundingText } from "../../engine/domain/caller-context.ts";
import { formatOf, type Receipt } from "../../engine/receipts/receipt.ts";
import { ServiceError } from "../common/errors.ts";
import type { RunRow } from "../db/tables/runs.ts";
import { getProgram } from "../programs/programs.ts";
import { getVersion } from "../programs/versions.ts";
import { callSession } from "../sessions/call-session.ts";
import type { Caller } from "../tenants/caller.ts";
import { readRun } from "./read.ts";

export async function issueReceipt(caller: Caller, row: RunRow): Promise<Receipt> {
  const run = await readRun(caller, row);
  if (run.status === "running") throw new ServiceError("run_not_finished", "The run is still going. Wait for its end.");
  const program = await getProgram(caller, run.program);
  const { config } = await getVersion(caller, program, run.version);
  const { problem, interpreted_as, status, answer, output, verification, steps } = run;
  // The grader has no part in a run, and its rubric is not for those who hold a receipt.
  const { grader, ...settings } = config.task;
  const hasSolutions = (config.cr.mode === "solutions" || run.draft !== null) && run.evidence.solutions.length > 0;
  const news = hasSolutions
    ? await callSession(caller.env, run.session_id, (session) => session.news(run.id, 0, 0))
    : null;
  const { format_version, solutions } = formatOf(news?.events ?? []);
  const context = surroundingText(run);
  return {
    format_version,
    run_id: run.id,
    engine_revision: run.engine_revision,
    task: program.task,
    settings,
    problem,
    ...(context !== null && { context }),
    interpreted_as,
    status,
    answer,
    output,
    verification,
    steps,
    ...(solutions && { solutions }),
  };
}
