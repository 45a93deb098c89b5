import { type CairnClient, CairnError, type Calibration } from "../client/index.ts";
import { configSchema, type ProgramConfig } from "../src/engine/config.ts";
import { patchBetween } from "../src/lib/merge-patch.ts";
import { Random } from "../src/lib/random.ts";
import { spentBy } from "../src/service/evaluations/budget.ts";
import type { ArmReport, Evaluation } from "../src/service/evaluations/schemas.ts";
import type { Optimization } from "../src/service/optimizations/schemas.ts";
import { optimize } from "./optimize.ts";
import { remoteModels } from "./remote-model.ts";
import { diffOf, type Report } from "./report.ts";
import { scaled } from "./search/spending.ts";
import { judge } from "./stages/gate.ts";
import type { Comparison, Example, GateArm, Job, Workbench } from "./workbench.ts";

/** No budget reaches further into a split. */
const MAX_ITEMS = 2_000;
const PROGRESS_STEPS = 4;

export async function jobOf(
  client: CairnClient,
  optimization: Optimization,
  options: Pick<Job, "teacher" | "keepStrategy" | "concurrency">,
): Promise<Job> {
  const { datasets } = client;
  const { base_version, task, dataset, caps, seed } = optimization;
  const sample = async (split: "train" | "val"): Promise<Example[]> => {
    const items = (await datasets.items(dataset, split)).map(({ id, problem, expected }) => ({
      id,
      problem,
      expected,
    }));
    return items.length > MAX_ITEMS ? new Random(seed, split).shuffled(items).slice(0, MAX_ITEMS) : items;
  };
  const live = await configOf(client, optimization, base_version);
  const testCount = (await datasets.get(dataset)).splits.test;
  return {
    task,
    live,
    dataset,
    train: await sample("train"),
    val: await sample("val"),
    testCount,
    caps,
    seed,
    ...options,
  };
}

async function configOf(
  { programs }: CairnClient,
  { program, task }: Optimization,
  version: number,
): Promise<ProgramConfig> {
  return configSchema(task).parse((await programs.getVersion(program, version)).config);
}

/** Runs an opened optimization to its end. If that throws, the optimization stays on the server to be resumed. */
export async function optimizeOnServer(
  client: CairnClient,
  optimization: Optimization,
  job: Job,
  progress: Workbench["progress"],
): Promise<Report> {
  const { id, program, base_version } = optimization;
  // A winner that an earlier start stored stands, even if other caps lead this search to another or to none.
  const stored = optimization.gate && (await configOf(client, optimization, optimization.gate.version));
  const onTest = (winner: ProgramConfig): Promise<Comparison> =>
    compare(client, optimization, job, stored ?? winner, progress);
  const result = await optimize(job, {
    models: (scope) => remoteModels(client, optimization, scope),
    throwIfStopped: remoteModels(client, optimization, "").throwIfStopped,
    record: (trial) => client.optimizations.recordTrial(id, trial),
    gate: onTest,
    progress,
  });
  const { verifier, stages, winner } = result;
  const { outcome, reason, gate } = stored && !result.gate ? judge(await onTest(stored)) : result;
  const diff = diffOf(job.live, stored ?? winner);
  const calibration = gate && (await calibrate(client, optimization, gate, progress));
  const { version, spent } = await client.optimizations.finish(id, {
    outcome,
    report: { reason, stages, diff },
    evidence: { gate, verifier },
  });
  return {
    outcome,
    reason,
    version,
    gate,
    verifier,
    calibration,
    usage: spent,
    optimization_id: id,
    program,
    base_version,
    stages,
    diff,
  };
}

/** On the gate's own runs, whose items no stage tuned on. It costs no call, and keeps the base version's `max_risk`. */
async function calibrate(
  { programs }: CairnClient,
  { program, base_version }: Optimization,
  { version, evaluation_id }: Comparison,
  progress: Workbench["progress"],
): Promise<Calibration | null> {
  if (evaluation_id === null) return null;
  const earlier = await programs.getCalibration(program, base_version).catch((error: unknown) => {
    if (error instanceof CairnError && error.code === "not_found") return null;
    throw error;
  });
  try {
    return await programs.calibrate(program, version, { evaluation_id, max_risk: earlier?.max_risk });
  } catch (error) {
    if (!(error instanceof CairnError && error.code === "invalid_request")) throw error;
    progress(`  Version ${version} is not calibrated. ${error.message}`);
    return null;
  }
}

/** Reads the evaluation's totals alone, so no `test` item reaches this machine. */
async function compare(
  { optimizations, evaluations }: CairnClient,
  optimization: Optimization,
  { live, dataset, concurrency }: Job,
  winner: ProgramConfig,
  progress: Workbench["progress"],
): Promise<Comparison> {
  const hasFailed = ({ status }: Evaluation): boolean => status === "failed" || status === "cancelled";
  const retry = optimization.gate !== null && hasFailed(await evaluations.get(optimization.gate.evaluation_id));
  const request = {
    config: patchBetween({ ...live }, { ...winner }),
    note: `Optimized on ${dataset}.`,
    concurrency,
    retry,
  };
  const { version, evaluation_id, test_uses } = await optimizations.gate(optimization.id, request);
  let shown = -1;
  const evaluation = await evaluations.wait(evaluation_id, ({ done, total }) => {
    const step = Math.floor((PROGRESS_STEPS * done) / total);
    if (step > shown) progress(`  version ${version} against the live one on test: ${done} of ${total} runs`);
    shown = step;
  });
  if (hasFailed(evaluation)) {
    const { code, message } = evaluation.error ?? { code: "interrupted", message: "It was cancelled." };
    throw new CairnError(`The gate's evaluation ${evaluation_id} did not finish. ${message}`, { code });
  }
  const [before, after] = evaluation.arms as [ArmReport, ArmReport];
  const { items = 0, left_out = 0, wins = 0, losses = 0, accuracy, baseline_accuracy } = after.vs_baseline ?? {};
  const arms = { live: armOf(before, baseline_accuracy ?? 0), candidate: armOf(after, accuracy ?? 0) };
  return { version, items, left_out, wins, losses, ...arms, evaluation_id, test_uses };
}

function armOf({ served: { errors, usage, items }, model_graded }: ArmReport, accuracy: number): GateArm {
  return { accuracy, errors, model_graded, per_run: scaled(spentBy(usage), 1 / Math.max(1, items)) };
}
