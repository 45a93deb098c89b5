import { and, eq, sql } from "drizzle-orm";
import { versionWantsReview } from "../../engine/review.ts";
import { invalidField, notFound } from "../common/errors.ts";
import { type EvaluationRow, evaluationItems, evaluationResults, evaluations } from "../db/tables/evaluations.ts";
import type { Measurement, Setup } from "../db/tables/programs.ts";
import type { Version } from "../programs/schemas.ts";
import type { Caller } from "../tenants/caller.ts";
import { countClasses, type GradedRun } from "./cuts.ts";
import { tuningOf } from "./tuned-on.ts";

const PARAM = "evaluation_id";

/** Counts how often each class of evidence was right in an evaluation's arm for this version. */
export async function measure(caller: Caller, version: Version, evaluationId: string): Promise<Measurement> {
  const { db, tenantId } = caller;
  const evaluation = await db
    .select()
    .from(evaluations)
    .where(and(eq(evaluations.tenant_id, tenantId), eq(evaluations.id, evaluationId)))
    .get();
  if (!evaluation) throw notFound("evaluation", PARAM);
  const { arm, setup } = armFor(evaluation, version);
  const { covers, lost } = await tuningOf(caller, version);
  const { evaluation_id, position, evidence, verification, grade, repeat, grader_spent } = evaluationResults;
  const { problem, expected } = evaluationItems;
  const rows = await db
    .select({
      ...{ evidence, verification, grade, grader_spent, isTunedOn: covers },
      occurrence: sql<number>`row_number() over (partition by ${problem} order by ${position})`,
      lacksExpected: sql<number>`coalesce(${expected}, 'null') = 'null'`,
    })
    .from(evaluationResults)
    .innerJoin(
      evaluationItems,
      and(eq(evaluationItems.evaluation_id, evaluation_id), eq(evaluationItems.position, position)),
    )
    // The guarantee needs independent items, and the repeats of one item are not.
    .where(and(eq(evaluation_id, evaluation.id), eq(evaluationResults.arm, arm), eq(repeat, 1)));

  const left_out = { tuned_on: 0, duplicates: 0, errors: 0 };
  const runs: GradedRun[] = [];
  let selfGraded = 0;
  let modelGraded = 0;
  for (const row of rows) {
    if (row.isTunedOn) left_out.tuned_on++;
    else if (row.occurrence > 1) left_out.duplicates++;
    else if (row.grade === "error" || row.evidence === null) left_out.errors++;
    else {
      const isHeld = versionWantsReview(version.config, row.evidence, row.verification);
      runs.push({ class: row.evidence, isCorrect: row.grade === "correct", isHeld });
      if (row.grader_spent) modelGraded++;
      else if (row.lacksExpected && row.evidence === "own_check") selfGraded++;
    }
  }
  if (runs.length === 0) {
    const counts = `${left_out.tuned_on} were tuned on, and ${left_out.errors} ended in errors`;
    throw invalidField(PARAM, `It has no item to calibrate on: ${counts}. Evaluate the version on other items.`);
  }
  const warnings = lost.map(
    (name) => `The version was tuned on the dataset ${name}, which is gone. Make sure that none of its items is here.`,
  );
  if (selfGraded > 0) {
    warnings.push(
      `${selfGraded} items have no expected answer, so the version's own check graded them. A wrong answer that it passes counts as right.`,
    );
  }
  if (modelGraded > 0) {
    warnings.push(
      `A model graded ${modelGraded} of the ${runs.length} items. A wrong answer that it passes counts as right.`,
    );
  }
  const { id, dataset } = evaluation;
  return { evaluation_id: id, dataset, ...setup, classes: countClasses(runs), left_out, warnings };
}

function armFor({ status, arms }: EvaluationRow, { program, version, config }: Version): { arm: number; setup: Setup } {
  if (status === "running") throw invalidField(PARAM, "The evaluation is still running. Wait for its end.");
  const { strategy } = config;
  const arm = arms.findIndex(
    (each) => each.program === program && each.version === version && each.strategy === strategy,
  );
  if (arm < 0) {
    const labels = arms.map(({ label }) => label).join(", ");
    throw invalidField(PARAM, `It needs the arm ${program}@${version}:${strategy}, and has only ${labels}.`);
  }
  const setup = arms[arm]?.setup;
  if (!setup)
    throw invalidField(PARAM, "It is from a release that did not record evidence. Evaluate the version again.");
  return { arm, setup };
}
