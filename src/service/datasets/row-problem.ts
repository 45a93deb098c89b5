import type { Task } from "../../engine/domain/task.ts";
import { isJsonObject, type JsonObject } from "../../lib/json.ts";
import { withoutUnsetFields } from "../common/null-fields.ts";
import { isBlank, isRecord, scalarText, spelled } from "./cells.ts";
import { isInInput, isInstruction, isUsualInProblem, ownName } from "./column-names.ts";
import type { Columns } from "./columns.ts";
import { badFile, quoted, type Row } from "./files/row.ts";
import { asTyped, plain, scalarAsText } from "./files/typed-json.ts";
import { isMessages, readMessages } from "./messages.ts";

interface Asked {
  problem: unknown;
  /** The assistant's last message, where the problem is a conversation. */
  reply?: string | undefined;
}

export function isOwnObject(task: Task, value: unknown): value is JsonObject {
  return isJsonObject(value) && task.problem.safeParse(withoutUnsetFields(task.problem, value)).success;
}

/** A row's problem, without the choices that other columns hold. */
export function problemOf(row: Row, columns: Columns, task: Task): Asked {
  const { problem: whole, reply } = joined(row, columns, task);
  const fields: JsonObject = {};
  for (const [field, name] of columns.fields) {
    if (!isBlank(row.cells.get(name))) fields[field] = plain(spelled(row, row.cells.get(name)));
  }
  if (Object.keys(fields).length === 0) return { problem: whole ?? "", reply };
  const words = whole != null && { text: scalarAsText(whole) };
  const object = { ...(isJsonObject(whole) ? whole : words), ...fields };
  return { problem: task.rows?.problemOf?.(object) ?? object, reply };
}

function joined(row: Row, { problem: names, question }: Columns, task: Task): Asked {
  const main = question ?? names.at(-1);
  if (main === undefined) return { problem: undefined };
  const asked = askedIn(row, row.cells.get(main), task);
  const filled = names.filter((name) => !isBlank(row.cells.get(name)));
  const isLabelled = (name: string): boolean => !isUsualInProblem(name) && (names.length > 1 || isInInput(name));
  if (filled.every((name) => name === main) && !isLabelled(main)) return asked;
  // An instruction often has an empty input, but a story without its question is no problem.
  if (question !== undefined && !filled.includes(question) && !filled.some(isInstruction)) {
    throw badFile(`${quoted([question])} is empty. Fill it in, or remove the row.`);
  }
  const own = isOwnObject(task, asked.problem) ? asked.problem : undefined;
  const words = own ? own.text : asked.problem;
  if (own ? typeof words !== "string" : main === question && isJsonObject(words)) {
    throw badFile(`${quoted([main])} holds an object, to which no text can be joined. Name it with problem_column.`);
  }
  const parts = filled.map((name) => {
    const text = name === main && typeof words === "string" ? words : textOf(row.cells.get(name));
    return isLabelled(name) ? `${ownName(name)}: ${text.trim()}` : text.replace(/^[\r\n]+/, "").trimEnd();
  });
  const text = parts.filter((part) => part !== "").join("\n\n");
  return { problem: own ? { ...own, text } : text, reply: asked.reply };
}

function askedIn(row: Row, cell: unknown, task: Task): Asked {
  const value = plain(spelled(row, cell));
  if (isMessages(value)) {
    const { text, reply } = readMessages(value);
    return { problem: text, reply };
  }
  // Text that merely looks like JSON stays text.
  return { problem: isOwnObject(task, value) ? value : asTyped(cell) };
}

/** A list of passages is paragraphs, a list of lists is a table, and anything else is JSON. */
function textOf(value: unknown): string {
  const cell = (inner: unknown): string => scalarText(inner ?? "") ?? JSON.stringify(plain(inner));
  if (!Array.isArray(value) || value.some(isRecord)) return cell(value);
  const isTable = value.every(Array.isArray);
  return isTable ? value.map((line) => line.map(cell).join(" | ")).join("\n") : value.map(cell).join("\n\n");
}
