import { sql } from "drizzle-orm";
import { configOf, type Role, type RoleInput } from "../../engine/domain/role.ts";
import type { VersionConfig } from "../../engine/domain/version.ts";
import { systemClock } from "../../engine/runtime/clock.ts";
import type { JournalEntry } from "../../engine/runtime/journal.ts";
import { Ledger, type Usage } from "../../engine/runtime/ledger.ts";
import { type CallOutcome, callStandalone, outcomeOf } from "../../engine/runtime/standalone-call.ts";
import { inWaves } from "../../engine/runtime/waves.ts";
import { modelRegistry } from "../../models/index.ts";
import { isoDay } from "../common/ids.ts";
import type { Caller } from "../tenants/caller.ts";
import { withHeldTokens } from "../tenants/quotas.ts";
import { addUsage } from "../tenants/usage.ts";
import { tokensForOneCall } from "./token-need.ts";

/** The caller's request waits for the reply, and Node's `fetch` gives up after 300 s. */
const MAX_SECONDS = 280;
/** Under a daily quota, a question holds tokens for this many attempts. */
const HELD_ATTEMPTS = 3;

export type MeteredCall = CallOutcome & { usage: Usage; models: string[]; warnings: string[] };

interface Watch {
  cancelled?: AbortSignal;
  /** Hears a question's usage so far, before and after each attempt. */
  onUsage?(usage: Usage): void;
}

/** Asks each question as `meteredCall` does. The daily quota admits them together, or none of them. */
export function meteredCalls(
  caller: Caller,
  config: VersionConfig,
  role: Role,
  inputs: RoleInput[],
  watch: Watch = {},
): Promise<MeteredCall[]> {
  const askAll = (max_tokens: number): Promise<MeteredCall[]> =>
    inWaves(inputs, (input) =>
      meteredCall(caller, { ...config, limits: { ...config.limits, max_tokens } }, role, input, watch),
    );
  if (caller.quotas?.daily_tokens == null) return askAll(config.limits.max_tokens);
  const each = Math.max(...inputs.map((input) => tokensForOneCall(caller.env, [configOf(config, role)], input)));
  const { length } = inputs;
  const need = { least: length * each, most: length * Math.min(HELD_ATTEMPTS * each, config.limits.max_tokens) };
  return withHeldTokens(caller, need, length * MAX_SECONDS * 1000, (tokens) => askAll(Math.floor(tokens / length)));
}

/**
 * Asks a role one question outside any run, on the model and with the prompt that `config` would serve, and within its
 * `limits`. Every attempt is added to the tenant's usage, whether or not a reply comes.
 */
async function meteredCall(
  { env, db, tenantId }: Caller,
  config: VersionConfig,
  role: Role,
  input: RoleInput,
  { cancelled, onUsage }: Watch,
): Promise<MeteredCall> {
  const ledger = new Ledger();
  const warnings: string[] = [];
  const options = {
    limits: { ...config.limits, max_seconds: Math.min(config.limits.max_seconds, MAX_SECONDS) },
    timeoutMs: config.call_timeout_seconds * 1000,
    clock: systemClock,
    cancelled,
    observe: (entry: JournalEntry) => {
      ledger.observe(entry);
      onUsage?.(ledger.usage);
    },
    warn: (message: string) => warnings.push(message),
  };
  const settings = configOf(config, role);
  const outcome = await outcomeOf(() =>
    callStandalone({ role, config: settings, input, model: modelRegistry(env).get(settings.model) }, options),
  );
  const { usage, models } = ledger;
  const used = { ...usage, day: isoDay(), runs: 0 };
  if (usage.calls > 0) await db.batch([addUsage(db, tenantId, used, sql`true`)]);
  return { ...outcome, usage, models, warnings };
}
