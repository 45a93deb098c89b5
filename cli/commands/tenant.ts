import type { Command } from "commander";
import type { Tenant } from "../../client/index.ts";
import { connectAsAdmin } from "../connect.ts";
import { addCommand, type CommonOptions } from "../options.ts";
import { print, table } from "../output.ts";
import { UserError } from "../user-error.ts";

const stateOf = (tenant: Tenant): string => (tenant.suspended ? "suspended" : "active");
const showKey = (key: string): string => `Its key is shown only this once:\n${key}`;

async function create(name: string, options: CommonOptions): Promise<void> {
  const tenant = await connectAsAdmin(options).tenants.create({ name });
  print(options, tenant, `Created ${tenant.name} as ${tenant.id}. ${showKey(tenant.api_key)}`);
}

async function list(options: CommonOptions): Promise<void> {
  const tenants = await connectAsAdmin(options).tenants.list();
  const rows = tenants.map((tenant) => [tenant.id, tenant.name, stateOf(tenant), tenant.created_at]);
  print(options, tenants, table([["ID", "NAME", "STATE", "CREATED"], ...rows]));
}

async function show(id: string, options: CommonOptions): Promise<void> {
  const tenant = await connectAsAdmin(options).tenants.get(id);
  const rows = Object.entries(tenant).map(([name, value]) => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  print(options, tenant, table(rows));
}

async function setSuspended(id: string, suspended: boolean, options: CommonOptions): Promise<void> {
  const tenant = await connectAsAdmin(options).tenants.update(id, { suspended });
  print(options, tenant, `${tenant.name} is ${stateOf(tenant)}.`);
}

type LimitOptions = Partial<Record<"requestsPerMinute" | "concurrentRuns" | "dailyTokens" | "retentionDays", string>>;

function limitOf(given: string | undefined): number | null | undefined {
  if (given === undefined) return undefined;
  if (given === "none") return null;
  if (!/^[1-9]\d*$/.test(given)) throw new UserError(`A limit is a whole number above 0, or "none", not "${given}".`);
  return Number(given);
}

async function limit(id: string, options: CommonOptions & LimitOptions): Promise<void> {
  const quotas = {
    requests_per_minute: limitOf(options.requestsPerMinute),
    concurrent_runs: limitOf(options.concurrentRuns),
    daily_tokens: limitOf(options.dailyTokens),
  };
  const setsQuotas = Object.values(quotas).some((value) => value !== undefined);
  const patch = { quotas: setsQuotas ? quotas : undefined, retention_days: limitOf(options.retentionDays) };
  const tenant = await connectAsAdmin(options).tenants.update(id, patch);
  const limits = Object.entries({ ...tenant.quotas, retention_days: tenant.retention_days });
  print(options, tenant, table(limits.map(([name, value]) => [name, String(value ?? "none")])));
}

async function key(id: string, options: CommonOptions): Promise<void> {
  const created = await connectAsAdmin(options).tenants.createKey(id);
  print(options, created, `Created ${created.id} for the tenant. ${showKey(created.api_key)}`);
}

async function erase(id: string, options: CommonOptions & { yes?: boolean }): Promise<void> {
  const { tenants } = connectAsAdmin(options);
  const { name } = await tenants.get(id);
  if (!options.yes) throw new UserError(`This erases ${name} and all that it owns, for good. Add --yes to go on.`);
  await tenants.delete(id);
  print(options, { id, deleted: true }, `Deleted ${name}.`);
}

export function addTenant(cairn: Command): void {
  const tenant = cairn.command("tenant").description("manage tenants, with the admin token");
  addCommand(tenant, "create <name>", "create a tenant, and print its key").action(create);
  addCommand(tenant, "list", "list the tenants").action(list);
  addCommand(tenant, "show <id>", "show a tenant").action(show);
  addCommand(tenant, "suspend <id>", "refuse a tenant's keys").action((id, options) => setSuspended(id, true, options));
  addCommand(tenant, "resume <id>", "end a suspension").action((id, options) => setSuspended(id, false, options));
  addCommand(tenant, "limit <id>", 'set a tenant\'s quotas and retention; "none" lifts one')
    .option("--requests-per-minute <n>", "requests of any kind")
    .option("--concurrent-runs <n>", "runs at once")
    .option("--daily-tokens <n>", "tokens in a UTC day")
    .option("--retention-days <n>", "erase a session this long after its latest run")
    .action(limit);
  addCommand(tenant, "key <id>", "give a tenant another key").action(key);
  addCommand(tenant, "delete <id>", "erase a tenant and all that it owns").option("--yes", "confirm it").action(erase);
}
