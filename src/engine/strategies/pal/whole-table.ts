import { mentions } from "../../checkers/sandbox/load-helpers.ts";
import { tableCutShort } from "../../documents/select.ts";
import type { Context } from "../context.ts";

/** The id of the table that the problem is about, where only a program can see all of it. */
export function tableForPrograms(context: Context): string | undefined {
  const { task, instance, config } = context;
  const documentSet = context.guidesPrograms ? task.documentSet?.(instance) : undefined;
  if (!documentSet) return undefined;
  // The reply and the rest of the prompt may take half of the model's context.
  const tokens = Math.min(documentSet.tokens, context.model(config.roles.cot?.model ?? null).context / 2);
  return tableCutShort(documentSet, task.show(instance), tokens)?.id;
}

/** Why a program cannot have answered from the whole table, or null. */
export function ignoresTable(source: string, table: string | undefined): { failure: string } | null {
  if (table === undefined || mentions(source, ["tables", "documents"])) return null;
  return { failure: `It must read the rows from tables[${JSON.stringify(table)}], since the prompt shows only a few.` };
}
