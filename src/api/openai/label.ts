import { z } from "zod";
import type { RunRow } from "../../service/db/tables/runs.ts";
import { waitForRun } from "../../service/runs/follow.ts";
import { type Run, runSchema } from "../../service/runs/schemas.ts";
import type { Caller } from "../../service/tenants/caller.ts";
import type { AppContext } from "../context.ts";

const { id, verification, needs_review } = runSchema.shape;

/** LangChain drops a reply's own fields, but keeps a completion's `usage` and a response's `output` whole. */
export const labelSchema = z
  .object({ run_id: id, verification, needs_review })
  .meta({ id: "Label", description: "For clients that drop the reply's own field `cairn`." });

export function labelOf({ id, verification, needs_review }: Run): z.infer<typeof labelSchema> {
  return { run_id: id, verification, needs_review };
}

export const RUN_ID_HEADER = "Cairn-Run-Id";
const VERIFICATION_HEADER = "Cairn-Verification";
const NEEDS_REVIEW_HEADER = "Cairn-Needs-Review";

const NOT_STREAMED = { description: "Only where the reply is not streamed." };
export const LABEL_HEADERS = z.object({
  [RUN_ID_HEADER]: id,
  [VERIFICATION_HEADER]: verification.optional().meta(NOT_STREAMED),
  [NEEDS_REVIEW_HEADER]: z.enum(["true", "false"]).optional().meta(NOT_STREAMED),
});

/** Waits for the run, and puts its label in the reply's headers. */
export async function waitForLabel(c: AppContext, caller: Caller, row: RunRow): Promise<Run> {
  const run = await waitForRun(caller, row);
  c.header(VERIFICATION_HEADER, run.verification);
  c.header(NEEDS_REVIEW_HEADER, String(run.needs_review));
  return run;
}
