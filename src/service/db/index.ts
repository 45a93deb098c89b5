import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import type { Env } from "../common/env.ts";
import { causesOf } from "../common/errors.ts";

export type Database = DrizzleD1Database;

export function database(env: Env): Database {
  return drizzle(env.DB);
}

export function violates(error: unknown, constraint: "UNIQUE" | "FOREIGN KEY" | "NOT NULL"): boolean {
  return databaseMessage(error)?.includes(`${constraint} constraint failed`) ?? false;
}

/** Whether D1 itself failed, so that the same request may work later. */
export function isDatabaseFault(error: unknown): boolean {
  return databaseMessage(error) !== undefined;
}

function databaseMessage(error: unknown): string | undefined {
  return causesOf(error).find(({ message }) => message.startsWith("D1_"))?.message;
}
