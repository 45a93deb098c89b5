import { getTableColumns, is, sql } from "drizzle-orm";
import { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "./index.ts";
import * as datasets from "./tables/datasets.ts";
import * as evaluations from "./tables/evaluations.ts";
import * as optimizations from "./tables/optimizations.ts";
import * as programs from "./tables/programs.ts";
import * as rollouts from "./tables/rollouts.ts";
import * as runs from "./tables/runs.ts";
import * as tenants from "./tables/tenants.ts";
import * as webhooks from "./tables/webhooks.ts";

const TABLES = [datasets, evaluations, optimizations, programs, rollouts, runs, tenants, webhooks]
  .flatMap((file): unknown[] => Object.values(file))
  .filter((value) => is(value, SQLiteTable));

/** Throws D1's error unless it has every table and column that this code uses. It reads no row. */
export async function assertMigrated(db: Database): Promise<void> {
  // A plain select leaves out the table's name, and SQLite then reads a missing "column" as text.
  const probes = TABLES.map((table) => {
    const columns = sql.join(Object.values(getTableColumns(table)), sql`, `);
    return sql`exists (select ${columns} from ${table} where false)`;
  });
  await db.run(sql`select ${sql.join(probes, sql` or `)}`);
}
