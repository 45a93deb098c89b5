import { z } from "zod";
import { ServiceError } from "../../service/common/errors.ts";
import { liveOf } from "../../service/programs/live.ts";
import { getProgram, listPrograms } from "../../service/programs/programs.ts";
import type { Program } from "../../service/programs/schemas.ts";
import { getVersion } from "../../service/programs/versions.ts";
import type { Caller } from "../../service/tenants/caller.ts";

export const modelSchema = z
  .object({ id: z.string(), object: z.literal("model"), created: z.int(), owned_by: z.literal("cairn") })
  .meta({ id: "OpenAiModel" });
type Model = z.infer<typeof modelSchema>;

export const modelListSchema = z.object({ object: z.literal("list"), data: z.array(modelSchema) });

const PAGE_SIZE = 1_000;

export function unixSeconds(time: string): number {
  return Math.floor(Date.parse(time) / 1000);
}

/** What `program` or `program@version` names. */
export async function findModel(caller: Caller, model: string): Promise<{ program: Program; version?: number }> {
  const [, name = model, digits] = /^([^@]+)@(\d{1,9})$/.exec(model) ?? [];
  try {
    const program = liveOf(caller, name)?.program ?? (await getProgram(caller, name));
    if (digits === undefined) return { program };
    return { program, version: (await getVersion(caller, program, Number(digits))).version };
  } catch (error) {
    if (!(error instanceof ServiceError) || error.code !== "not_found") throw error;
    const message =
      'There is no such model. Name a program, as in "general" or "general@1". GET /v1/models lists them.';
    throw new ServiceError("not_found", message, { param: "model" });
  }
}

export async function getModel(caller: Caller, id: string): Promise<Model> {
  return { ...modelOf((await findModel(caller, id)).program), id };
}

/** The protocol's list has no pages. */
export async function listModels(caller: Caller): Promise<z.infer<typeof modelListSchema>> {
  const data: Model[] = [];
  let cursor: string | undefined;
  do {
    const page = await listPrograms(caller, { limit: PAGE_SIZE, cursor });
    data.push(...page.data.map(modelOf));
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return { object: "list", data };
}

function modelOf({ name, created_at }: Program): Model {
  return { id: name, object: "model", created: unixSeconds(created_at), owned_by: "cairn" };
}
