import { mentions } from "../../checkers/sandbox/load-helpers.ts";
import { longTables, tableCutShort } from "../../documents/select.ts";
import type { DocumentSet } from "../../domain/document.ts";
import type { Context } from "../context.ts";

/** The documents, where the version tells its programs of them. */
function documentsForPrograms({ task, instance, guidesPrograms }: Context): DocumentSet | undefined {
  return guidesPrograms ? task.documentSet?.(instance) : undefined;
}

export function hasLongTable(context: Context): boolean {
  const documentSet = documentsForPrograms(context);
  return documentSet !== undefined && longTables(documentSet).length > 0;
}

/** The id of the table that the problem is about, where only a program can see all of it. */
export function tableForPrograms(context: Context): string | undefined {
  const { task, instance, config } = context;
  const documentSet = documentsForPrograms(context);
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
