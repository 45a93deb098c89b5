import { receiptSchema } from "../../engine/receipts/receipt.ts";
import { checkRequestSchema, checkResultSchema, runCheck } from "../../service/runs/checks.ts";
import { issueReceipt } from "../../service/runs/receipt.ts";
import { type Operation, operation } from "../operation.ts";
import { namedRun } from "./runs.ts";

export const checkOperations: Operation[] = [
  operation({
    id: "createCheck",
    method: "post",
    path: "/v1/checks",
    summary: "Run one checker, with no model",
    access: "run",
    body: checkRequestSchema,
    response: checkResultSchema,
    handle: ({ body }) => runCheck(body),
  }),
  operation({
    id: "getRunReceipt",
    method: "get",
    path: "/v1/runs/{id}/receipt",
    summary: "Read what `cairn verify` re-checks",
    access: "run",
    response: receiptSchema,
    handle: async (input) => issueReceipt(input.caller, await namedRun(input)),
  }),
];
