import { z } from "zod";
import { deletedSchema } from "../../service/common/fields.ts";
import { pageSchema } from "../../service/common/page.ts";
import { createEvaluation } from "../../service/evaluations/create.ts";
import { getEvaluationRow, listEvaluations, readEvaluation, summarize } from "../../service/evaluations/read.ts";
import { listResults, resultsAsCsv } from "../../service/evaluations/results.ts";
import { retryEvaluation } from "../../service/evaluations/retry.ts";
import {
  evaluationFilterSchema,
  evaluationRequestSchema,
  evaluationSchema,
  evaluationSummarySchema,
  itemResultsSchema,
  resultsQuerySchema,
  retryRequestSchema,
} from "../../service/evaluations/schemas.ts";
import { cancelEvaluation, deleteEvaluation } from "../../service/evaluations/stop.ts";
import { type Operation, operation } from "../operation.ts";

export const evaluationOperations: Operation[] = [
  operation({
    id: "createEvaluation",
    method: "post",
    path: "/v1/evaluations",
    summary: "Compare arms on a dataset",
    description: "It runs on the server, with no client attached. The first arm is the baseline.",
    access: "manage",
    body: evaluationRequestSchema,
    status: 202,
    response: evaluationSummarySchema,
    handle: async ({ caller, body }) => summarize(await createEvaluation(caller, body)),
  }),
  operation({
    id: "listEvaluations",
    method: "get",
    path: "/v1/evaluations",
    summary: "List evaluations, newest first and without their reports",
    access: "manage",
    query: evaluationFilterSchema,
    response: pageSchema(evaluationSummarySchema),
    handle: ({ caller, query }) => listEvaluations(caller, query),
  }),
  operation({
    id: "getEvaluation",
    method: "get",
    path: "/v1/evaluations/{id}",
    summary: "Read an evaluation and its report",
    access: "manage",
    response: evaluationSchema,
    handle: async ({ caller, params }) => readEvaluation(caller, await getEvaluationRow(caller, params.id)),
  }),
  operation({
    id: "getEvaluationProgress",
    method: "get",
    path: "/v1/evaluations/{id}/progress",
    summary: "Read an evaluation without its report",
    description: "Poll this one: it reads one row, where the report reads every result.",
    access: "manage",
    response: evaluationSummarySchema,
    handle: async ({ caller, params }) => summarize(await getEvaluationRow(caller, params.id)),
  }),
  operation({
    id: "listEvaluationResults",
    method: "get",
    path: "/v1/evaluations/{id}/results",
    summary: "List an evaluation's items, with each arm's answers",
    description: "In CSV, a value that a spreadsheet would run as a formula starts with an apostrophe.",
    access: "manage",
    query: resultsQuerySchema,
    response: pageSchema(itemResultsSchema),
    otherResponses: { 200: { description: "The file", content: { "text/csv": { schema: z.string() } } } },
    handle: async ({ c, caller, params, query }) => {
      const row = await getEvaluationRow(caller, params.id);
      if (query.format === "json") return listResults(caller, row, query);
      return c.body(resultsAsCsv(caller, row, query), 200, {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": `attachment; filename="${row.id}.csv"`,
      });
    },
  }),
  operation({
    id: "cancelEvaluation",
    method: "post",
    path: "/v1/evaluations/{id}/cancel",
    summary: "Stop an evaluation and keep its results",
    access: "manage",
    response: evaluationSchema,
    handle: async ({ caller, params }) => readEvaluation(caller, await cancelEvaluation(caller, params.id)),
  }),
  operation({
    id: "retryEvaluation",
    method: "post",
    path: "/v1/evaluations/{id}/retry",
    summary: "Make the runs that an evaluation left out or never reached",
    description: "Its other results stay. An answer that only lacks a grade is graded again, with no new run.",
    access: "manage",
    body: retryRequestSchema,
    status: 202,
    response: evaluationSummarySchema,
    handle: async ({ caller, params, body }) => summarize(await retryEvaluation(caller, params.id, body)),
  }),
  operation({
    id: "deleteEvaluation",
    method: "delete",
    path: "/v1/evaluations/{id}",
    summary: "Erase an evaluation, its copies of the items and its runs",
    access: "manage",
    response: deletedSchema,
    handle: ({ caller, params }) => deleteEvaluation(caller, params.id),
  }),
];
