import type { Task } from "../../engine/domain/task.ts";
import { TASKS } from "../../engine/tasks/index.ts";
import type { JsonObject } from "../../lib/json.ts";
import { invalidField, ServiceError } from "../../service/common/errors.ts";
import type { RunRow } from "../../service/db/tables/runs.ts";
import { admitRun } from "../../service/runs/admit.ts";
import { runRequestSchema } from "../../service/runs/schemas.ts";
import type { Caller } from "../../service/tenants/caller.ts";
import type { AppContext } from "../context.ts";
import { idempotencyKeyOf } from "../routes/runs.ts";
import { type Conversation, paragraphs } from "./conversation.ts";
import type { SharedFields } from "./fields.ts";
import { RUN_ID_HEADER } from "./label.ts";
import { findModel } from "./models.ts";
import { keyForRetries } from "./retries.ts";

/** What a request of either route asks. */
export interface Asked extends Conversation {
  /** For this turn alone, unlike system messages. */
  instructions?: string | null | undefined;
  schema: JsonObject | null;
  warnings: string[];
  /** The route's own names for those fields. */
  params: { messages: string; format: string };
}

export async function startRun(c: AppContext, caller: Caller, body: SharedFields, asked: Asked): Promise<RunRow> {
  const { text, context, systemMessages, schema, warnings, params } = asked;
  const { program, version } = await findModel(caller, body.model);
  const task: Task = TASKS[program.task];
  if (schema && !task.answerSchema) {
    throw invalidField(params.format, `The task ${program.task} has its own form of answer, and takes no JSON format.`);
  }
  const { problem: given, ...options } = body.cairn ?? {};
  const fields = { ...given, ...(schema && { answer_schema: schema }) };
  const problem = Object.keys(fields).length > 0 ? { ...fields, text } : text;
  const { user, metadata } = body;
  const instructions = paragraphs([asked.instructions, ...systemMessages]) ?? undefined;
  const request = {
    ...runRequestSchema.parse({ problem, instructions, context, program: program.name, user, metadata, ...options }),
    version,
    ...(warnings.length > 0 && { warnings }),
    ...(systemMessages.length > 0 && { system_messages: systemMessages }),
  };
  const key = idempotencyKeyOf(c) ?? (await keyForRetries(c, caller, body));
  try {
    const row = await admitRun(caller, request, key);
    c.set("runId", row.id);
    c.header(RUN_ID_HEADER, row.id);
    return row;
  } catch (error) {
    throw error instanceof ServiceError ? inRequestTerms(error, asked) : error;
  }
}

/** Admission names the fields of `POST /v1/runs`, which this caller never sent. */
function inRequestTerms(error: ServiceError, { params, schema, instructions }: Asked): ServiceError {
  const { param } = error.details;
  if (param === undefined) return error;
  const renamed = param
    .replace(/^(?:problem(?:\.text)?|context)$/, params.messages)
    .replace(/^instructions$/, (name) => (instructions ? name : params.messages))
    .replace(/^problem\.answer_schema.*/, (path) => (schema ? params.format : path))
    .replace(/^(?:problem|limits|session_id|strategy|draft|max_risk)\b/, "cairn.$&");
  const message = error.message.startsWith(`${param}:`) ? renamed + error.message.slice(param.length) : error.message;
  return new ServiceError(error.code, message, { ...error.details, param: renamed });
}
