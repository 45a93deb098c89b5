import { z } from "zod";
import { isDeeperThan, jsonObjectSchema } from "../../lib/json.ts";
import type { EngineEvent } from "../domain/events.ts";
import { stepSchema } from "../domain/graph.ts";
import { RUN_STATUSES } from "../domain/outcome.ts";
import { MAX_SOLUTIONS, writtenSolutionSchema } from "../domain/solution.ts";
import { VERIFICATIONS } from "../domain/verification.ts";
import { TASK_NAMES } from "../tasks/index.ts";

/** Goes up only when an older `cairn verify` would misread a receipt. Every earlier format stays readable. */
export const RECEIPT_FORMAT_VERSION = 2;

/** Deeper than any request can be, but shallow enough not to overflow the stack. */
const MAX_DEPTH = 200;

export const receiptSchema = z
  .object({
    format_version: z
      .literal([1, RECEIPT_FORMAT_VERSION])
      .meta({ description: "2 where it holds solutions, and otherwise 1." }),
    run_id: z.string(),
    engine_revision: z.int(),
    task: z.enum(TASK_NAMES),
    settings: jsonObjectSchema.meta({
      description: "The version's settings for the task, which the checks depend on.",
    }),
    problem: z.union([z.string(), jsonObjectSchema]),
    context: z.string().optional().meta({ description: "The run's instructions and context, only where it had any." }),
    interpreted_as: jsonObjectSchema.nullable(),
    status: z.enum(RUN_STATUSES),
    answer: z.string().nullable(),
    output: z.unknown(),
    verification: z.enum(VERIFICATIONS),
    steps: z.array(stepSchema).meta({ description: "Each after those that it depends on." }),
    solutions: z
      .array(writtenSolutionSchema)
      .max(MAX_SOLUTIONS)
      .optional()
      .meta({ description: "In solutions mode, every solution of the run, with all that the model wrote." }),
  })
  .meta({ id: "Receipt" });
export type Receipt = z.infer<typeof receiptSchema>;

/** A receipt takes the oldest format that can hold it, so that as many releases as possible can check it. */
export function formatOf(events: readonly EngineEvent[]): Pick<Receipt, "format_version" | "solutions"> {
  const solutions = events.flatMap(({ type, data }) =>
    type === "solution.proposed" ? writtenSolutionSchema.parse(data) : [],
  );
  return solutions.length === 0 ? { format_version: 1 } : { format_version: RECEIPT_FORMAT_VERSION, solutions };
}

/** The value is no receipt, or none that this release can read. */
export class UnreadableReceipt extends Error {}

export function readReceipt(value: unknown): Receipt {
  const version = z.object({ format_version: z.number() }).safeParse(value).data?.format_version;
  if (version === undefined) {
    throw new UnreadableReceipt("It is not a receipt: it has no format_version. GET /v1/runs/{id}/receipt gives one.");
  }
  if (version > RECEIPT_FORMAT_VERSION) {
    throw new UnreadableReceipt(`Its format_version is ${version}, which needs a newer release of Cairn.`);
  }
  if (isDeeperThan(MAX_DEPTH, value)) throw new UnreadableReceipt(`It nests JSON over ${MAX_DEPTH} levels deep.`);
  return readPart(receiptSchema, value, "It is not a whole receipt");
}

export function readPart<Part>(schema: z.ZodType<Part>, value: unknown, failure: string): Part {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new UnreadableReceipt(`${failure}:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
