import { type SQL, sql } from "drizzle-orm";
import { configSchema } from "../../engine/config.ts";
import type { StoredCalibration } from "../db/tables/programs.ts";
import type { Caller } from "../tenants/caller.ts";
import type { Program } from "./schemas.ts";
import type { CalibratedVersion } from "./versions.ts";

/** All that a run of a program's live version needs from D1. */
export interface Live {
  program: Program;
  version: Pick<CalibratedVersion, "version" | "config" | "calibration">;
  hasRollout: boolean;
}

type Row = Program & { config: unknown; calibration: StoredCalibration | null; has_rollout: number };

/** A column for the query that finds a key's tenant, which saves a run three queries. Null for an unknown program. */
export function liveProgramColumn(name: string): SQL<string | null> {
  return sql`(select json_object('name', p.name, 'task', p.task, 'live_version', p.live_version,
      'created_at', p.created_at, 'config', json(v.config), 'calibration', json(v.calibration),
      'has_rollout', exists(
        select 1 from rollouts r where r.tenant_id = p.tenant_id and r.program = p.name and r.finished_at is null))
    from programs p join versions v on v.tenant_id = p.tenant_id and v.program = p.name and v.version = p.live_version
    where p.tenant_id = tenants.id and p.name = ${name})`;
}

/** The program as it was read with the caller's key, if it was. */
export function liveOf({ liveProgram }: Caller, name: string): Live | undefined {
  if (liveProgram?.name !== name) return undefined;
  const { config, calibration, has_rollout, ...program } = JSON.parse(liveProgram.json) as Row;
  const version = { version: program.live_version, config: configSchema(program.task).parse(config), calibration };
  return { program, version, hasRollout: has_rollout === 1 };
}
