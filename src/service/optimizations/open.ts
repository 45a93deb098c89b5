import { and, count, eq, exists, max, ne, sum } from "drizzle-orm";
import type { Model } from "../../engine/domain/model.ts";
import { ENGINE_REVISION } from "../../engine/run.ts";
import { hashJson } from "../../lib/json.ts";
import { invalidField, ServiceError } from "../common/errors.ts";
import { isoTime, newId, timeOfId } from "../common/ids.ts";
import { getDataset, itemsOf } from "../datasets/datasets.ts";
import type { Dataset } from "../datasets/schemas.ts";
import { datasetItems } from "../db/tables/datasets.ts";
import { type OptimizationRow, optimizations } from "../db/tables/optimizations.ts";
import { getProgram } from "../programs/programs.ts";
import type { Program } from "../programs/schemas.ts";
import { assertGraderPriced, assertModelsPriced, configuredModels } from "../programs/served-by.ts";
import { getVersion } from "../programs/versions.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { finishOptimization } from "./end.ts";
import { getOptimization, IS_UNFINISHED } from "./read.ts";
import type { ModelTraits, OpenedOptimization, ParsedOptimizationRequest } from "./schemas.ts";

/** Starts an optimization, or resumes the unfinished one that the same request started. */
export async function openOptimization(
  caller: Caller,
  request: ParsedOptimizationRequest,
): Promise<OpenedOptimization> {
  const { env, db, tenantId } = caller;
  const { seed, settings, caps, engine_revision } = request;
  assertSameEngine(engine_revision);
  const program = await getProgram(caller, request.program);
  const base = await getVersion(caller, program, request.base_version ?? program.live_version, "base_version");
  const dataset = await getDataset(caller, request.dataset);
  assertSuits(dataset, program);
  if (caps.max_cost_usd !== null) {
    assertModelsPriced(env, base.config, "caps.max_cost_usd");
    assertGraderPriced(env, base.config, "caps.max_cost_usd");
  }
  const models = configuredModels(env).map(traitsOf);
  const items_hash = await hashItems(caller, dataset);

  const asked = {
    program: program.name,
    base_version: base.version,
    dataset: dataset.name,
    seed,
    settings,
    engine_revision,
  };
  const request_hash = hashJson(asked);
  const unfinished = db
    .select()
    .from(optimizations)
    .where(and(eq(optimizations.tenant_id, tenantId), eq(optimizations.request_hash, request_hash)));
  const replaced = request.restart && (await unfinished.get());
  if (replaced) await finishOptimization(caller, replaced.id, { outcome: null });

  const id = newId("opt");
  const seen_at = Date.now();
  const isNew = exists(db.select({ id: optimizations.id }).from(optimizations).where(eq(optimizations.id, id)));
  const [, , [row]] = await db.batch([
    db
      .insert(optimizations)
      .values({
        ...{ id, tenant_id: tenantId, request_hash, ...asked, ...caps, models, items_hash, seen_at },
        ...{ task: program.task, dataset_id: dataset.id, status: "running", created_at: isoTime(timeOfId(id)) },
      })
      .onConflictDoNothing(),
    audit(caller, {
      action: "optimization.started",
      target: id,
      details: { program: program.name, caps },
      when: isNew,
    }),
    unfinished,
  ]);
  if (!row) throw new Error("The insert left no optimization.");
  const resumed = row.id !== id;
  if (resumed) {
    assertResumable(row, items_hash, models);
    await db.batch([
      db
        .update(optimizations)
        .set({ ...caps, models, status: "running", stop_reason: null, seen_at })
        .where(and(eq(optimizations.id, row.id), IS_UNFINISHED)),
      audit(caller, { action: "optimization.resumed", target: row.id, details: { caps } }),
    ]);
  }
  return { ...(await getOptimization(caller, row.id)), resumed };
}

/** Else the prompts that were tuned would not be the prompts that are served. */
export function assertSameEngine(revision: number): void {
  if (revision === ENGINE_REVISION) return;
  const message = `The optimizer's engine is revision ${revision}, and the server's is ${ENGINE_REVISION}. Use the server's release of Cairn.`;
  throw new ServiceError("engine_mismatch", message, { param: "engine_revision" });
}

export function outdated(change: string): ServiceError {
  const message = `${change} since this optimization began, so its work so far no longer holds. Restart it.`;
  return new ServiceError("optimization_outdated", message, { param: "restart" });
}

function assertSuits({ task, splits }: Dataset, program: Program): void {
  if (task !== program.task) {
    throw invalidField(
      "dataset",
      `It is for the task ${task}, but the program ${program.name} is for ${program.task}.`,
    );
  }
  if (Object.values(splits).includes(0)) {
    const counts = Object.entries(splits).map(([name, size]) => `${name} has ${size}`);
    throw invalidField("dataset", `Each split needs items: ${counts.join(", ")}.`);
  }
}

/** The room for thinking is fixed here, because a resumed optimization must send the same requests again. */
function traitsOf({ name, id, context, prices, weakVerifier, thinkingTokens, learned }: Model): ModelTraits {
  const thinking_tokens = Math.max(thinkingTokens, learned?.thinkingTokens ?? 0);
  return { name, id, context, prices, weak_verifier: weakVerifier, thinking_tokens };
}

/** A new item has a later id and an edit a later time, so these totals change whenever the items do. */
async function hashItems({ db }: Caller, dataset: Dataset): Promise<string> {
  const totals = await db
    .select({
      items: count(),
      latest: max(datasetItems.id),
      size: sum(datasetItems.size),
      edited: max(datasetItems.edited_at),
    })
    .from(datasetItems)
    .where(and(itemsOf(dataset.id), ne(datasetItems.split, "test")));
  // Without an edit the hash is the one that earlier releases stored.
  return hashJson([dataset.id, totals.map(({ edited, ...rest }) => (edited === null ? rest : { ...rest, edited }))]);
}

/** A model may be added, and prices may change. */
function assertResumable(row: OptimizationRow, itemsHash: string, models: ModelTraits[]): void {
  if (row.items_hash !== itemsHash) throw outdated(`The train or val items of ${row.dataset} have changed`);
  if (row.models[0]?.name !== models[0]?.name) throw outdated("The default model has changed");
  const changed = row.models.find((old) => models.some(({ name, id }) => name === old.name && id !== old.id));
  if (changed) throw outdated(`The model ${changed.name} has changed`);
}
