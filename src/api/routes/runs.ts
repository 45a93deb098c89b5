import { z } from "zod";
import { invalidField, parseInput } from "../../service/common/errors.ts";
import { NUMBER_CURSOR, pageQuerySchema, pageSchema } from "../../service/common/page.ts";
import type { RunRow } from "../../service/db/tables/runs.ts";
import { admitRun } from "../../service/runs/admit.ts";
import { giveFeedback } from "../../service/runs/feedback.ts";
import { feedbackRequestSchema } from "../../service/runs/feedback-schemas.ts";
import { cancelRun, followRun, waitForRun } from "../../service/runs/follow.ts";
import { listRuns } from "../../service/runs/list.ts";
import { getRunRow, readRun, readTranscript } from "../../service/runs/read.ts";
import { runFilterSchema, runRequestSchema, runSchema, runSummarySchema } from "../../service/runs/schemas.ts";
import { modelCallSchema } from "../../service/sessions/schemas.ts";
import type { Caller } from "../../service/tenants/caller.ts";
import type { AppContext } from "../context.ts";
import { EVENT_STREAM, streamEvents } from "../event-stream.ts";
import { jsonContent, type Operation, operation } from "../operation.ts";

const idempotencyKeySchema = z.string().min(1).max(255).optional();
const lastEventIdSchema = z
  .string()
  .regex(/^\d{0,15}$/, "Give the id of the last event that arrived.")
  .optional();

export const RUN_HEADERS = z.object({ "Idempotency-Key": idempotencyKeySchema });

export async function namedRun(input: { c: AppContext; caller: Caller; params: { id: string } }): Promise<RunRow> {
  const row = await getRunRow(input.caller, input.params.id);
  input.c.set("runId", row.id);
  return row;
}

export function idempotencyKeyOf(c: AppContext): string | undefined {
  return parseInput(idempotencyKeySchema, c.req.header("Idempotency-Key"), ["Idempotency-Key"]);
}

export const runOperations: Operation[] = [
  operation({
    id: "createRun",
    method: "post",
    path: "/v1/runs",
    summary: "Solve a problem",
    description: "Waits for the run, unless `background` or `stream` is set. The run goes on if the caller leaves.",
    access: "run",
    headers: RUN_HEADERS,
    programIn: ({ program }) => program ?? "general",
    body: runRequestSchema,
    response: runSchema,
    otherResponses: {
      200: { description: "With `stream`", content: EVENT_STREAM },
      202: { description: "With `background`: the run as it stands", content: jsonContent(runSchema) },
    },
    handle: async ({ c, caller, body }) => {
      if (body.background && body.stream) throw invalidField("stream", "Set `stream` or `background`, not both.");
      const row = await admitRun(caller, body, idempotencyKeyOf(c));
      c.set("runId", row.id);
      if (body.stream) return streamEvents(c, followRun(caller, row));
      return body.background ? c.json(await readRun(caller, row), 202) : waitForRun(caller, row);
    },
  }),
  operation({
    id: "listRuns",
    method: "get",
    path: "/v1/runs",
    summary: "List runs, newest first and without their steps",
    access: "run",
    query: runFilterSchema,
    response: pageSchema(runSummarySchema),
    handle: ({ caller, query }) => listRuns(caller, query),
  }),
  operation({
    id: "getRun",
    method: "get",
    path: "/v1/runs/{id}",
    summary: "Read a run",
    access: "run",
    response: runSchema,
    handle: async (input) => readRun(input.caller, await namedRun(input)),
  }),
  operation({
    id: "getRunEvents",
    method: "get",
    path: "/v1/runs/{id}/events",
    summary: "Follow a run's events",
    description: "Ids count from 1. The first event is `run.started`, and the last `run.finished` with the run.",
    access: "run",
    headers: z.object({ "Last-Event-ID": lastEventIdSchema }),
    otherResponses: { 200: { description: "Server-sent events", content: EVENT_STREAM } },
    handle: async (input) => {
      const { c, caller } = input;
      const after = Number(parseInput(lastEventIdSchema, c.req.header("Last-Event-ID"), ["Last-Event-ID"]) ?? 0);
      return streamEvents(c, followRun(caller, await namedRun(input), after));
    },
  }),
  operation({
    id: "getRunTranscript",
    method: "get",
    path: "/v1/runs/{id}/transcript",
    summary: "Read every model call of a run",
    access: "run",
    query: pageQuerySchema(NUMBER_CURSOR).omit({ limit: true }),
    response: pageSchema(modelCallSchema),
    handle: async (input) => readTranscript(input.caller, await namedRun(input), Number(input.query.cursor ?? 0)),
  }),
  operation({
    id: "cancelRun",
    method: "post",
    path: "/v1/runs/{id}/cancel",
    summary: "Stop a run and keep its steps",
    access: "run",
    response: runSchema,
    handle: async (input) => cancelRun(input.caller, await namedRun(input)),
  }),
  operation({
    id: "giveFeedback",
    method: "post",
    path: "/v1/runs/{id}/feedback",
    summary: "Score a run, and add its case to a dataset",
    description: "The latest feedback stands, and settles `needs_review`.",
    access: "run",
    body: feedbackRequestSchema,
    response: runSchema,
    handle: async (input) => giveFeedback(input.caller, await namedRun(input), input.body),
  }),
];
