import { sql } from "drizzle-orm";
import { callAlone } from "../../engine/core/call-alone.ts";
import { systemClock } from "../../engine/core/clock.ts";
import type { JournalEntry } from "../../engine/core/journal.ts";
import { Ledger, type Usage } from "../../engine/core/ledger.ts";
import type { Reply } from "../../engine/core/model.ts";
import type { Role, RoleInput } from "../../engine/core/role.ts";
import { Halt, type HaltReason, RunError, type RunErrorCode } from "../../engine/core/stops.ts";
import type { VersionConfig } from "../../engine/core/version.ts";
import { modelRegistry } from "../../models/index.ts";
import { isoTime } from "../common/ids.ts";
import type { Caller } from "../tenants/caller.ts";
import { addUsage } from "../tenants/usage.ts";

/** The caller's request waits for the reply, and Node's `fetch` gives up after 300 s. */
const MAX_SECONDS = 280;

type Outcome = { reply: Reply } | { error: { code: RunErrorCode | HaltReason; message: string } };
export type MeteredCall = Outcome & { usage: Usage; models: string[]; warnings: string[] };

/**
 * Asks a role one question outside any run, on the model and with the prompt that `config` would serve, and within its
 * `limits`. Every attempt is added to the tenant's usage, whether or not a reply comes.
 */
export async function meteredCall(
  { env, db, tenantId }: Caller,
  config: VersionConfig,
  role: Role,
  input: RoleInput,
): Promise<MeteredCall> {
  const ledger = new Ledger();
  const warnings: string[] = [];
  const options = {
    limits: { ...config.limits, max_seconds: Math.min(config.limits.max_seconds, MAX_SECONDS) },
    timeoutMs: config.call_timeout_seconds * 1000,
    clock: systemClock,
    observe: (entry: JournalEntry) => ledger.observe(entry),
    warn: (message: string) => warnings.push(message),
  };
  let outcome: Outcome;
  try {
    const settings = config.roles[role.name];
    const model = modelRegistry(env).get(settings.model);
    outcome = { reply: await callAlone({ role, config: settings, input, model }, options) };
  } catch (error) {
    outcome = failureOf(error);
  }
  const { usage, models } = ledger;
  const used = { ...usage, day: isoTime().slice(0, 10), runs: 0 };
  if (usage.calls > 0) await db.batch([addUsage(db, tenantId, used, sql`true`)]);
  return { ...outcome, usage, models, warnings };
}

function failureOf(error: unknown): Outcome {
  if (error instanceof RunError) return { error: { code: error.code, message: error.message } };
  if (!(error instanceof Halt)) throw error;
  return { error: { code: error.reason, message: `No reply came within the limit ${error.reason}.` } };
}
