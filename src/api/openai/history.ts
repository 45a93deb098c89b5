import { z } from "zod";
import { invalidField, notFound, ServiceError } from "../../service/common/errors.ts";
import { readAnswers } from "../../service/runs/answers.ts";
import { findRunRow, readRun } from "../../service/runs/read.ts";
import type { Caller } from "../../service/tenants/caller.ts";
import { type History, type Message, withTurns } from "./conversation.ts";

const RESPONSE_ID = /^resp_(run_[0-9a-f]{32})$/;
const ITEM_ID = /^(msg|rs)_(run_[0-9a-f]{32})$/;
/** A reference is short and its answer may be long, so the size of the body does not bound them. */
const MAX_REFERENCES = 500;

export const responseIdSchema = z.string().regex(RESPONSE_ID, "Give the id of a response from Cairn.");

/** The conversation as it stood after a response. Its run holds all the earlier turns, so no chain is walked. */
export async function historyUpTo(caller: Caller, responseId: string): Promise<History> {
  const param = "previous_response_id";
  const row = await findRunRow(caller, responseId.replace(RESPONSE_ID, "$1"));
  if (!row) throw notFound("response", param);
  const { status, answer } = row.result ?? (await readRun(caller, row));
  if (status === "running") {
    throw new ServiceError("run_not_finished", "That response is still going. Wait for its end.", { param });
  }
  const asked = typeof row.problem === "string" ? row.problem : row.problem.text;
  const turns = [
    { speaker: "User", text: typeof asked === "string" ? asked : JSON.stringify(row.problem) },
    { speaker: "Assistant", text: answer ?? "" },
  ];
  return { systemMessages: row.system_messages ?? [], context: withTurns(row.context, turns) };
}

/** Puts in the place of each `item_reference` the item that it names. */
export async function withReferencesResolved(caller: Caller, input: Message[]): Promise<Message[]> {
  const references = input.map(referenceIn);
  const runIds = references.flatMap((reference) => (reference?.kind === "msg" ? reference.runId : []));
  if (runIds.length > MAX_REFERENCES) {
    throw invalidField("input", `It refers to ${runIds.length} earlier answers, and the limit is ${MAX_REFERENCES}.`);
  }
  const answers = await readAnswers(caller, runIds);
  return input.map((item, index) => {
    const reference = references[index];
    if (!reference) return item;
    // Reasoning is never passed on, so it need not be found.
    if (reference.kind === "rs") return { type: "reasoning" };
    const content = answers.get(reference.runId);
    if (content === undefined) throw notFound("item", `input.${index}.id`);
    return { role: "assistant", content };
  });
}

/** The protocol lets a reference leave out its type. */
function referenceIn({ type, role, id }: Message, index: number): { kind: string; runId: string } | null {
  if (type !== "item_reference" && (type || role || id === undefined)) return null;
  const [, kind, runId] = (typeof id === "string" && ITEM_ID.exec(id)) || [];
  if (!kind || !runId) {
    throw invalidField(`input.${index}.id`, "Give the id of an item from Cairn, or send the message itself.");
  }
  return { kind, runId };
}
