import { is } from "drizzle-orm";
import { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "./index.ts";
import * as datasets from "./tables/datasets.ts";
import * as evaluations from "./tables/evaluations.ts";
import * as optimizations from "./tables/optimizations.ts";
import * as programs from "./tables/programs.ts";
import * as rollouts from "./tables/rollouts.ts";
import * as runs from "./tables/runs.ts";
import * as tenants from "./tables/tenants.ts";

const TABLES = [datasets, evaluations, optimizations, programs, rollouts, runs, tenants]
  .flatMap((file): unknown[] => Object.values(file))
  .filter((value) => is(value, SQLiteTable));

/** Throws D1's error unless it has every table and column that this code uses. It reads no row. */
export async function assertMigrated(db: Database): Promise<void> {
  const [first, ...others] = TABLES.map((table) => db.select().from(table).limit(0));
  if (first) await db.batch([first, ...others]);
}
