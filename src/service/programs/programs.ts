import { and, asc, eq, gt, inArray, type SQL } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { newProgramConfig } from "../../engine/new-program.ts";
import { isTaskName, TASK_NAMES, type TaskName } from "../../engine/tasks/index.ts";
import { ServiceError } from "../common/errors.ts";
import { isoTime } from "../common/ids.ts";
import { cursorOfName, nameInCursor, type Page, type PageQuery, pageOf } from "../common/page.ts";
import { violates } from "../db/index.ts";
import { programs, versions } from "../db/tables/programs.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import type { Program, ProgramRequest } from "./schemas.ts";

const programColumns = {
  name: programs.name,
  task: programs.task,
  live_version: programs.live_version,
  created_at: programs.created_at,
};

export function isProgram({ tenantId }: Caller, name: string): SQL | undefined {
  return and(eq(programs.tenant_id, tenantId), eq(programs.name, name));
}

export async function createProgram(caller: Caller, { name, task }: ProgramRequest): Promise<Program> {
  const taken = new ServiceError("already_exists", `A program named "${name}" exists. Choose another name.`, {
    param: "name",
  });
  if (isTaskName(name)) throw taken;
  const created = audit(caller, { action: "program.created", target: name, details: { task } });
  if (!(await insertProgram(caller, name, task, [created]))) throw taken;
  return getProgram(caller, name);
}

/** A task's own program is created on first use, so a tenant made before a task gets it too. */
export async function getProgram(caller: Caller, name: string): Promise<Program> {
  const find = (): Promise<Program | undefined> =>
    caller.db.select(programColumns).from(programs).where(isProgram(caller, name)).get();
  let program = await find();
  if (!program && isTaskName(name)) {
    await insertProgram(caller, name, name);
    program = await find();
  }
  if (!program)
    throw new ServiceError("not_found", "There is no such program. GET /v1/programs lists them.", { param: "program" });
  return program;
}

export async function listPrograms(caller: Caller, query: PageQuery): Promise<Page<Program>> {
  const { db, tenantId } = caller;
  const ofTenant = eq(programs.tenant_id, tenantId);
  const builtIn = await db
    .select({ name: programs.name })
    .from(programs)
    .where(and(ofTenant, inArray(programs.name, TASK_NAMES)));
  for (const task of TASK_NAMES) {
    if (!builtIn.some(({ name }) => name === task)) await insertProgram(caller, task, task);
  }
  const found = await db
    .select(programColumns)
    .from(programs)
    .where(and(ofTenant, query.cursor ? gt(programs.name, nameInCursor(query.cursor)) : undefined))
    .orderBy(asc(programs.name))
    .limit(query.limit + 1);
  return pageOf(found, query, cursorOfName);
}

/** False where the name is taken. */
async function insertProgram(
  { db, tenantId: tenant_id }: Caller,
  name: string,
  task: TaskName,
  alongside: BatchItem<"sqlite">[] = [],
): Promise<boolean> {
  const created_at = isoTime();
  const first = { version: 1, config: newProgramConfig(task), provenance: { source: "defaults" } };
  try {
    await db.batch([
      db.insert(programs).values({ tenant_id, name, task, live_version: 1, created_at }),
      db.insert(versions).values({ tenant_id, program: name, ...first, created_at }),
      ...alongside,
    ]);
    return true;
  } catch (error) {
    if (violates(error, "UNIQUE")) return false;
    throw error;
  }
}
