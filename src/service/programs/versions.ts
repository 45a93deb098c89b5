import { and, desc, eq, exists, lt, type SQL, sql } from "drizzle-orm";
import { faultInOwnCheck, ownCheckSettings } from "../../engine/checkers/own-check.ts";
import { configSchema, type ProgramConfig } from "../../engine/config.ts";
import { mergePatch } from "../../lib/merge-patch.ts";
import { invalidField, notFound, parseInput, ServiceError } from "../common/errors.ts";
import { isoTime } from "../common/ids.ts";
import { MAX_CONFIG_BYTES } from "../common/limits.ts";
import { type Page, type PageQuery, pageOf } from "../common/page.ts";
import { sandbox } from "../common/sandbox.ts";
import { programs, type StoredCalibration, versions } from "../db/tables/programs.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { getProgram, isProgram } from "./programs.ts";
import type { LiveRequest, Program, Version, VersionRequest, VersionSummary } from "./schemas.ts";
import { assertModelsExist, assertModelsPriced } from "./served-by.ts";

const summaryColumns = {
  program: versions.program,
  version: versions.version,
  parent: versions.parent,
  note: versions.note,
  provenance: versions.provenance,
  created_at: versions.created_at,
};

export type CalibratedVersion = Version & { calibration: StoredCalibration | null };

export function isVersion({ tenantId }: Caller, program: string, number: number): SQL | undefined {
  return and(eq(versions.tenant_id, tenantId), eq(versions.program, program), eq(versions.version, number));
}

/** `param` is the request's field that named the version. */
export async function getVersion(caller: Caller, program: Program, number: number, param?: string): Promise<Version> {
  const { calibration, ...version } = await getCalibratedVersion(caller, program, number, param);
  return version;
}

export async function getCalibratedVersion(
  caller: Caller,
  program: Program,
  number: number,
  param = "version",
): Promise<CalibratedVersion> {
  const row = await caller.db
    .select({ ...summaryColumns, config: versions.config, calibration: versions.calibration })
    .from(versions)
    .where(isVersion(caller, program.name, number))
    .get();
  if (!row) throw notFound("version of this program", param);
  // Parsing adds the settings that are newer than the version, and changes none that it holds.
  return { ...row, config: configSchema(program.task).parse(row.config) };
}

export async function listVersions(caller: Caller, name: string, query: PageQuery): Promise<Page<VersionSummary>> {
  await getProgram(caller, name);
  const before = query.cursor ? lt(versions.version, Number(query.cursor)) : undefined;
  const found = await caller.db
    .select(summaryColumns)
    .from(versions)
    .where(and(eq(versions.tenant_id, caller.tenantId), eq(versions.program, name), before))
    .orderBy(desc(versions.version))
    .limit(query.limit + 1);
  return pageOf(found, query, ({ version }) => String(version));
}

export async function createVersion(
  caller: Caller,
  name: string,
  request: VersionRequest,
  provenance: Version["provenance"] = { source: "api" },
): Promise<Version> {
  const { db, tenantId, actor } = caller;
  const program = await getProgram(caller, name);
  const base = await getVersion(caller, program, request.base ?? program.live_version, "base");
  const config = parseInput(configSchema(program.task), mergePatch(base.config, request.config), ["config"]);
  assertServable(caller, config);

  // Numbered inside the batch, so that versions made at the same moment cannot collide.
  const latest = sql`(select max(version) from ${versions} where tenant_id = ${tenantId} and program = ${name})`;
  const [[created]] = await db.batch([
    db
      .insert(versions)
      .values({
        tenant_id: tenantId,
        program: name,
        version: sql`${latest} + 1`,
        parent: base.version,
        note: request.note ?? null,
        provenance: { ...provenance, actor },
        created_at: isoTime(),
        config,
      })
      .returning(summaryColumns),
    audit(caller, { action: "version.created", target: name, details: sql`json_object('version', ${latest})` }),
  ]);
  if (!created) throw new Error("The insert returned no version.");
  return { ...created, config };
}

export async function setLiveVersion(caller: Caller, name: string, request: LiveRequest): Promise<Program> {
  const { db } = caller;
  const program = await getProgram(caller, name);
  const { version } = await getVersion(caller, program, request.version);
  const expected = request.expected_version;
  const unchanged = and(isProgram(caller, name), expected ? eq(programs.live_version, expected) : undefined);
  const liveNow = db.select({ live: programs.live_version }).from(programs).where(unchanged);
  const [, changed] = await db.batch([
    audit(caller, {
      action: "program.live_version_set",
      target: name,
      details: sql`json_object('from', ${liveNow}, 'to', cast(${version} as integer))`,
      when: exists(liveNow),
    }),
    db.update(programs).set({ live_version: version }).where(unchanged).returning({ name: programs.name }),
  ]);
  if (changed.length > 0) return { ...program, live_version: version };
  const { live_version } = await getProgram(caller, name);
  throw new ServiceError(
    "version_conflict",
    `The live version is ${live_version}, not ${expected}. Look at it first.`,
    {
      param: "expected_version",
    },
  );
}

function assertServable({ env }: Caller, config: ProgramConfig): void {
  if (new TextEncoder().encode(JSON.stringify(config)).length > MAX_CONFIG_BYTES) {
    throw invalidField("config", "A version may hold 1 MB in all. Shorten it.");
  }
  const { check } = ownCheckSettings.parse(config.task);
  const fault = check === null ? null : faultInOwnCheck(sandbox, check);
  if (fault) throw invalidField("config.task.check", fault);
  assertModelsExist(env, config);
  if (config.limits.max_cost_usd !== null) assertModelsPriced(env, config, "config.limits.max_cost_usd");
}
