import type { Env } from "../common/env.ts";
import { assertMigrated } from "../db/assert-migrated.ts";
import { database } from "../db/index.ts";
import { configuredModels } from "../programs/served-by.ts";

/** Throws what a request would meet: no model, no database, or a migration that is not yet applied. */
export async function assertReady(env: Env): Promise<void> {
  configuredModels(env);
  await assertMigrated(database(env));
}
