import type { Env } from "../common/env.ts";
import { database } from "../db/index.ts";
import { runs } from "../db/tables/runs.ts";
import { configuredModels } from "../programs/served-by.ts";

/** Throws what a run would meet: no model, no database, or columns that a migration has yet to add. */
export async function assertReady(env: Env): Promise<void> {
  configuredModels(env);
  await database(env).select().from(runs).limit(0);
}
