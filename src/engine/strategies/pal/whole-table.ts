import { withDigits } from "../../checkers/notation/words.ts";
import { longTables, type TableCutShort, tableCutShort } from "../../documents/long-tables.ts";
import { outlineOf } from "../../documents/outline.ts";
import { wholeProblem } from "../../domain/caller-context.ts";
import type { DocumentSet } from "../../domain/document.ts";
import type { Context } from "../context.ts";
import { numbersIn } from "../shared/numbers.ts";
import { runForAnswer } from "./run-program.ts";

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

/** Whether an answer, or the program that gave it, takes its values from the text beside the table, and not from rows. */
export function restsOnOtherText(context: Context, table: TableCutShort, answer: string, source = answer): boolean {
  if (table.rivalText === null) return false;
  const inText = new Set(numbersIn(withDigits(table.rivalText)));
  const inProblem = new Set(numbersIn(withDigits(wholeProblem(context))));
  const used = numbersIn(source);
  const unexplained = used.filter((value) => !inText.has(value) && !inProblem.has(value));
  const isCell = (cell: unknown): boolean => typeof cell === "string" && cell.toLowerCase() === answer.toLowerCase();
  if (used.length === 0) return !table.parts.some(({ rows }) => rows.some((row) => row.some(isCell)));
  if (unexplained.length === 0) return true;
  // A sum on a policy has numbers of its own, such as 0.85 for 15% off, but none from the rows that were shown.
  const shown = new Set(numbersIn(outlineOf(table).text));
  return used.some((value) => inText.has(value)) && !unexplained.some((value) => shown.has(value));
}

/** Why a program cannot have answered from the whole table, or null. It has not, if it gives the same without the table. */
export function ignoresTable(context: Context, source: string, table?: TableCutShort): { failure: string } | null {
  const documentSet = documentsForPrograms(context);
  if (!table || !documentSet) return null;
  const { documents } = documentSet;
  // The question may name one long table, and need another.
  const withheld = new Set(longTables(documentSet).flatMap(({ parts }) => parts.map(({ documentId }) => documentId)));
  const others = documents.filter(({ id }) => !withheld.has(id));
  const without = runForAnswer(context.instance.sandbox, source, others);
  if ("failure" in without || restsOnOtherText(context, table, without.answer, source)) return null;
  const whole = runForAnswer(context.instance.sandbox, source, documents);
  if ("failure" in whole || whole.answer !== without.answer) return null;
  const id = JSON.stringify(table.parts[0].id);
  return { failure: `It must read the rows from tables[${id}], since the prompt shows only a few.` };
}
