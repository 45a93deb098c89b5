import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Miniflare } from "miniflare";

export type Database = Awaited<ReturnType<Miniflare["getD1Database"]>>;

// The table that `wrangler d1 migrations apply` keeps.
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)`;
const DRIZZLE_SEPARATOR = "--> statement-breakpoint";

/** Applies the files that the database has not seen, each in one transaction with its record. */
export async function migrate(db: Database, folder: string): Promise<void> {
  await db.prepare(CREATE_LEDGER).run();
  const { results } = await db.prepare("SELECT name FROM d1_migrations").all<{ name: string }>();
  const applied = new Set(results.map((row: { name: string }) => row.name));
  const pending = readdirSync(folder).filter((name) => name.endsWith(".sql") && !applied.has(name));
  for (const name of pending.sort()) {
    const statements = readFileSync(join(folder, name), "utf8")
      .split(DRIZZLE_SEPARATOR)
      .filter((sql) => sql.trim())
      .map((sql) => db.prepare(sql));
    await db.batch([...statements, db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name)]);
  }
}
