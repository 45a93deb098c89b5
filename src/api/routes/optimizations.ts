import { z } from "zod";
import { idCursor, pageQuerySchema, pageSchema } from "../../service/common/page.ts";
import { callModel } from "../../service/optimizations/calls.ts";
import { finishOptimization, stopOptimization } from "../../service/optimizations/end.ts";
import { startGate } from "../../service/optimizations/gate.ts";
import { recordHeartbeat } from "../../service/optimizations/heartbeat.ts";
import { openOptimization } from "../../service/optimizations/open.ts";
import { getOptimization, listOptimizations } from "../../service/optimizations/read.ts";
import {
  callRequestSchema,
  callResultSchema,
  finishRequestSchema,
  gateRequestSchema,
  gateSchema,
  openedOptimizationSchema,
  optimizationFilterSchema,
  optimizationRequestSchema,
  optimizationSchema,
  optimizationSummarySchema,
  stopRequestSchema,
  trialRequestSchema,
  trialSchema,
} from "../../service/optimizations/schemas.ts";
import { listTrials, recordTrial } from "../../service/optimizations/trials.ts";
import { type Operation, operation } from "../operation.ts";

export const optimizationOperations: Operation[] = [
  operation({
    id: "createOptimization",
    method: "post",
    path: "/v1/optimizations",
    summary: "Start or resume an optimization",
    description: "While one is unfinished, the same request gives it back, under the request's caps.",
    access: "manage",
    body: optimizationRequestSchema,
    status: 201,
    response: openedOptimizationSchema,
    handle: ({ caller, body }) => openOptimization(caller, body),
  }),
  operation({
    id: "listOptimizations",
    method: "get",
    path: "/v1/optimizations",
    summary: "List optimizations, newest first",
    access: "manage",
    query: optimizationFilterSchema,
    response: pageSchema(optimizationSummarySchema),
    handle: ({ caller, query }) => listOptimizations(caller, query),
  }),
  operation({
    id: "getOptimization",
    method: "get",
    path: "/v1/optimizations/{id}",
    summary: "Read an optimization and its report",
    access: "manage",
    response: optimizationSchema,
    handle: ({ caller, params }) => getOptimization(caller, params.id),
  }),
  operation({
    id: "createOptimizationCall",
    method: "post",
    path: "/v1/optimizations/{id}/calls",
    summary: "Make one attempt at a model, within the optimization's caps",
    description:
      "A provider's fault is a 200 with `failure`, and is not stored. The call counts in the tenant's usage.",
    access: "manage",
    body: callRequestSchema,
    response: callResultSchema,
    handle: ({ c, caller, params, body }) => {
      const result = callModel(caller, params.id, body);
      // The reply is still stored if the caller leaves.
      c.executionCtx.waitUntil(Promise.allSettled([result]));
      return result;
    },
  }),
  operation({
    id: "recordTrial",
    method: "post",
    path: "/v1/optimizations/{id}/trials",
    summary: "Record how a candidate scored",
    access: "manage",
    body: trialRequestSchema,
    status: 201,
    response: trialSchema,
    handle: ({ caller, params, body }) => recordTrial(caller, params.id, body),
  }),
  operation({
    id: "listTrials",
    method: "get",
    path: "/v1/optimizations/{id}/trials",
    summary: "List trials in the order they were recorded",
    access: "manage",
    query: pageQuerySchema(idCursor("trial")),
    response: pageSchema(trialSchema),
    handle: ({ caller, params, query }) => listTrials(caller, params.id, query),
  }),
  operation({
    id: "startGate",
    method: "post",
    path: "/v1/optimizations/{id}/gate",
    summary: "Store the winner, and evaluate it on `test` against the live version",
    description: "The evaluation may spend what is left of the caps. Repeating the request starts nothing.",
    access: "manage",
    body: gateRequestSchema,
    status: 202,
    response: gateSchema,
    handle: ({ caller, params, body }) => startGate(caller, params.id, body),
  }),
  operation({
    id: "sendHeartbeat",
    method: "post",
    path: "/v1/optimizations/{id}/heartbeat",
    summary: "Say that the optimizer is still at work",
    description: "After a minute with no call and no heartbeat, a running optimization shows as `interrupted`.",
    access: "manage",
    response: z.object({}),
    handle: ({ caller, params }) => recordHeartbeat(caller, params.id).then(() => ({})),
  }),
  operation({
    id: "stopOptimization",
    method: "post",
    path: "/v1/optimizations/{id}/stop",
    summary: "Record why an optimization cannot go on now",
    description: "It keeps its replies, and can be resumed.",
    access: "manage",
    body: stopRequestSchema,
    response: optimizationSchema,
    handle: ({ caller, params, body }) => stopOptimization(caller, params.id, body),
  }),
  operation({
    id: "finishOptimization",
    method: "post",
    path: "/v1/optimizations/{id}/finish",
    summary: "End an optimization with its outcome",
    description: "Its stored replies are discarded, and a gate that is still running is cancelled.",
    access: "manage",
    body: finishRequestSchema,
    response: optimizationSchema,
    handle: ({ caller, params, body }) => finishOptimization(caller, params.id, body),
  }),
];
