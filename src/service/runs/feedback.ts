import { exists } from "drizzle-orm";
import { mayAddCondition, surroundingText } from "../../engine/domain/caller-context.ts";
import type { Task } from "../../engine/domain/task.ts";
import { TASKS } from "../../engine/tasks/index.ts";
import { invalidField, notFound } from "../common/errors.ts";
import { isoTime } from "../common/ids.ts";
import { assertShortEnough } from "../common/text-length.ts";
import { getDataset, noSuchDataset } from "../datasets/datasets.ts";
import { type PendingCase, prepareCase } from "../datasets/run-case.ts";
import { violates } from "../db/index.ts";
import { type RunRow, runs } from "../db/tables/runs.ts";
import { getProgram } from "../programs/programs.ts";
import { recordScore } from "../rollouts/outcomes.ts";
import type { Caller } from "../tenants/caller.ts";
import type { Feedback, FeedbackRequest } from "./feedback-schemas.ts";
import { isRun, readRun } from "./read.ts";
import type { Run } from "./schemas.ts";

/** One transaction stores the feedback and, with `dataset`, the case. */
export async function giveFeedback(caller: Caller, row: RunRow, request: FeedbackRequest): Promise<Run> {
  const { db, tenantId } = caller;
  const { score, comment = null, reviewer = null, dataset = null, expected: given = null } = request;
  let expected = typeof given === "object" ? given : String(given);
  assertShortEnough("expected", expected);
  if (dataset !== null && score === 1) expected ??= (await readRun(caller, row)).answer;
  const added = dataset === null ? null : await caseFor(caller, row, dataset, expected);

  const [[scored]] = await db
    .batch([
      db
        .update(runs)
        .set({
          needs_review: false,
          feedback_score: score,
          feedback_at: isoTime(),
          feedback_details: { expected, comment, reviewer, dataset, item_id: added?.id ?? null },
        })
        .where(isRun(tenantId, row.id))
        .returning(),
      ...(row.rollout ? [recordScore(db, row.id, score)] : []),
      ...(added?.statements ?? []),
    ])
    .catch((error: unknown) => {
      throw violates(error, "FOREIGN KEY") ? noSuchDataset() : error;
    });
  if (!scored) throw notFound("run");
  return readRun(caller, scored);
}

async function caseFor(
  caller: Caller,
  row: RunRow,
  name: string,
  expected: Feedback["expected"],
): Promise<PendingCase> {
  const dataset = await getDataset(caller, name);
  const program = await getProgram(caller, row.program);
  if (dataset.task !== program.task) {
    const tasks = `It holds problems of the task ${dataset.task}, and this run's task is ${program.task}.`;
    throw invalidField("dataset", `${tasks} Name a dataset of that task.`);
  }
  if (mayAddCondition(surroundingText(row))) {
    throw invalidField(
      "dataset",
      "The answer may depend on the run's instructions or context, which an item cannot hold. Add the case by hand.",
    );
  }
  const task: Task = TASKS[program.task];
  if (typeof expected === "string" && expected.trim() === "") throw invalidField("expected", "It is empty.");
  if (expected === null && !task.rows?.gradedByCheck) {
    throw invalidField("expected", "Give the right answer. A run's own answer stands in only with a score of 1.");
  }
  const when = exists(caller.db.select({ id: runs.id }).from(runs).where(isRun(caller.tenantId, row.id)));
  const earlierId = row.feedback_details?.item_id ?? null;
  return prepareCase(caller, dataset, { runId: row.id, earlierId, problem: row.problem, expected, when });
}
