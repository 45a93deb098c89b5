import { hasWords, longTables, type TableCutShort, tableCutShort } from "../../documents/long-tables.ts";
import { rowsExpression } from "../../documents/outline.ts";
import { wholeProblem } from "../../domain/caller-context.ts";
import type { DocumentSet } from "../../domain/document.ts";
import { documentsOf } from "../../domain/task.ts";
import type { Context } from "../context.ts";
import { numbersIn } from "../shared/numbers.ts";
import { runForAnswer } from "./run-program.ts";

/** A text that holds such a word does not thereby answer the question. */
const VERDICT = /^(?:yes|no|none|true|false)\W*$/i;

/** The documents, where the version tells its programs of them. */
function documentsForPrograms({ task, instance, guidesPrograms }: Context): DocumentSet | undefined {
  return guidesPrograms ? task.documentSet?.(instance) : undefined;
}

export function hasLongTable(context: Context): boolean {
  const documentSet = documentsForPrograms(context);
  return documentSet !== undefined && longTables(documentSet).length > 0;
}

/** The table that the problem is about, where only a program can see all of it. */
export function tableForPrograms(context: Context): TableCutShort | undefined {
  const { task, instance, config } = context;
  const documentSet = documentsForPrograms(context);
  if (!documentSet) return undefined;
  // The reply and the rest of the prompt may take half of the model's context.
  const tokens = Math.min(documentSet.tokens, context.model(config.roles.cot?.model ?? null).context / 2);
  return tableCutShort(documentSet, task.show(instance), tokens);
}

/** Whether a solution's answer stands in the text beside the table, as a policy's 14 days do, and it used no row. */
export function quotesRival(context: Context, { parts, rival }: TableCutShort, text: string, answer: string): boolean {
  if (rival === null || !hasWords(rival, answer) || VERDICT.test(answer)) return false;
  const given = new Set(numbersIn(`${rival} ${wholeProblem(context)}`));
  const isAnswer = (cell: unknown): boolean => typeof cell === "string" && cell.toLowerCase() === answer.toLowerCase();
  const isCell = parts.some(({ rows }) => rows.some((row) => row.some(isAnswer)));
  return !isCell && numbersIn(text).every((value) => given.has(value));
}

/**
 * A script after which any use of the rows throws. An empty `tables` would not do, since a count of no rows may be the
 * right answer. Of many files the first is left, because a small model tends to take it for the whole.
 */
function withholding({ parts: [first, ...others], isNamed }: TableCutShort): string {
  const left = others.length > 0 && !isNamed ? JSON.stringify(first.id) : null;
  const get = `(all, id) => { if (id === ${left}) return all[id]; throw new Error("withheld"); }`;
  return `delete globalThis.documents; globalThis.tables = new Proxy(globalThis.tables, { get: ${get} });`;
}

/** Why a program cannot have answered from the whole table, or null. It cannot have, if it runs without the rows. */
export function ignoresTable(context: Context, source: string, table?: TableCutShort): { failure: string } | null {
  if (!table) return null;
  const ran = runForAnswer(context.instance.sandbox, `${withholding(table)}\n${source}`, documentsOf(context));
  if ("failure" in ran || quotesRival(context, table, source, ran.answer)) return null;
  return { failure: `It must read the rows from ${rowsExpression(table.parts)}, since the prompt shows only a few.` };
}
