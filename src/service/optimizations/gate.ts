import { and, eq, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { configSchema } from "../../engine/config.ts";
import { canonicalJson } from "../../lib/json.ts";
import { mergePatch } from "../../lib/merge-patch.ts";
import { ServiceError } from "../common/errors.ts";
import { getDataset } from "../datasets/datasets.ts";
import { violates } from "../db/index.ts";
import { evaluations } from "../db/tables/evaluations.ts";
import { type OptimizationRow, optimizations } from "../db/tables/optimizations.ts";
import { versions } from "../db/tables/programs.ts";
import { createEvaluation } from "../evaluations/create.ts";
import { type Budget, evaluationRequestSchema, MAX_EVALUATION_RUNS } from "../evaluations/schemas.ts";
import { getProgram } from "../programs/programs.ts";
import type { Program } from "../programs/schemas.ts";
import { createVersion, getVersion } from "../programs/versions.ts";
import type { Caller } from "../tenants/caller.ts";
import { assertSameEngine, outdated } from "./open.ts";
import { assertUnfinished, getOptimizationRow, IS_UNFINISHED, testUsesByOthers } from "./read.ts";
import type { Gate, GateRequest } from "./schemas.ts";
import { budgetExhausted, CAP_NAMES, charged, leftOf } from "./spending.ts";

/** Stores the winner and starts its evaluation on `test`. Each happens once, whatever crashes or overlaps. */
export async function startGate(caller: Caller, id: string, request: GateRequest): Promise<Gate> {
  const row = await getOptimizationRow(caller, id);
  const program = await getProgram(caller, row.program);
  if (row.gate && !(request.retry && (await wasCutShort(caller, row.gate)))) {
    await assertIsWinner(caller, row, program, request, row.gate.version);
    return row.gate;
  }
  assertUnfinished(row);
  assertSameEngine(row.engine_revision);
  if ((await getDataset(caller, row.dataset)).id !== row.dataset_id) throw outdated(`${row.dataset} has been replaced`);
  const budget = budgetLeft(row);
  const version = await storeWinner(caller, row, program, request);
  const { live_version } = program;
  const test_uses = (await testUsesByOthers(caller, row)) + row.gates + 1;
  const evaluation = evaluationRequestSchema.parse({
    ...{ dataset: row.dataset, split: "test", max_items: MAX_EVALUATION_RUNS / 2, seed: row.seed },
    ...{ budget, concurrency: request.concurrency },
    arms: [live_version, version].map((number) => ({ program: program.name, version: number })),
  });
  const gateFor = (evaluation_id: string): Gate => ({ version, live_version, evaluation_id, test_uses });
  try {
    const started = await createEvaluation(caller, evaluation, (id) => [claim(caller, row, gateFor(id), budget)]);
    return gateFor(started.id);
  } catch (error) {
    if (!violates(error, "NOT NULL")) throw error;
    const { gate, gates } = await getOptimizationRow(caller, id);
    if (gate && gates > row.gates) return gate;
    throw new ServiceError(
      "call_in_flight",
      "A call began while the gate was starting. Ask again when calls have ended.",
    );
  }
}

async function wasCutShort({ db }: Caller, { evaluation_id }: Gate): Promise<boolean> {
  const { status } = evaluations;
  const found = await db.select({ status }).from(evaluations).where(eq(evaluations.id, evaluation_id)).get();
  return found?.status !== "running" && found?.status !== "completed";
}

function budgetLeft(row: OptimizationRow): Budget {
  const budget: Budget = {};
  for (const cap of CAP_NAMES) {
    const left = leftOf(row, cap);
    if (left === null) continue;
    if (left <= 0) throw budgetExhausted(row, cap, "the gate");
    budget[cap] = left;
  }
  return budget;
}

/** Charges the whole budget. If another gate or call got in first, the null undoes the transaction and its evaluation. */
function claim({ db }: Caller, row: OptimizationRow, gate: Gate, budget: Budget): BatchItem<"sqlite"> {
  const gate_holds = {
    calls: budget.max_calls ?? 0,
    tokens: budget.max_tokens ?? 0,
    cost_usd: budget.max_cost_usd ?? null,
  };
  const isAsRead = and(IS_UNFINISHED, eq(optimizations.gates, row.gates), eq(optimizations.calls, row.calls));
  return db
    .update(optimizations)
    .set({ ...charged(gate_holds), gate, gate_holds, gates: sql`case when ${isAsRead} then gates + 1 end` })
    .where(eq(optimizations.id, row.id));
}

/** A unique index allows an optimization one version. */
async function storeWinner(
  caller: Caller,
  row: OptimizationRow,
  program: Program,
  request: GateRequest,
): Promise<number> {
  const { id, dataset, base_version } = row;
  const provenance = { source: "optimizer", optimization_id: id, dataset };
  try {
    const winner = { base: base_version, config: request.config, note: request.note };
    return (await createVersion(caller, program.name, winner, provenance)).version;
  } catch (error) {
    if (!violates(error, "UNIQUE")) throw error;
    const stored = await caller.db
      .select({ version: versions.version })
      .from(versions)
      .where(and(eq(versions.tenant_id, caller.tenantId), sql`provenance ->> 'optimization_id' = ${id}`))
      .get();
    if (!stored) throw error;
    await assertIsWinner(caller, row, program, request, stored.version);
    return stored.version;
  }
}

async function assertIsWinner(
  caller: Caller,
  row: OptimizationRow,
  program: Program,
  request: GateRequest,
  version: number,
): Promise<void> {
  const base = await getVersion(caller, program, row.base_version);
  const asked = configSchema(program.task).safeParse(mergePatch(base.config, request.config)).data;
  if (canonicalJson(asked) === canonicalJson((await getVersion(caller, program, version)).config)) return;
  const message = `This optimization has stored another winner, as version ${version}. Restart it to try this one.`;
  throw new ServiceError("idempotency_conflict", message, { param: "config" });
}
