import { join } from "node:path";
import { DataFolder } from "../server/data-folder.ts";
import type { Settings } from "../settings.ts";
import { UserError } from "../user-error.ts";
import { ensureFirstTenant, type FirstTenant, findAdmin } from "./first-tenant.ts";
import { addressAmong, waitForHealth } from "./health.ts";
import { assertSafeAdminToken, MANAGED_SETTINGS, workerSettings } from "./settings.ts";
import { Wrangler } from "./wrangler.ts";

export interface DeployOptions {
  /** Of the Worker and of its database. */
  name: string;
  settings: Settings;
  folder: DataFolder;
  waitSeconds: number;
  log: (line: string) => void;
}

export interface Deployment {
  name: string;
  url: string;
  database_id: string;
  /** Only from the deploy that made it. */
  tenant: FirstTenant | null;
  /** The file with the admin token and the first key, where this machine has them. */
  credentials: string | null;
  warnings: string[];
}

const NO_ADMIN =
  "The tenants were not looked at: the Worker's admin token is neither in the data folder nor in ADMIN_TOKEN.";

async function withWrangler<T>(
  { name, settings }: DeployOptions,
  work: (wrangler: Wrangler, secrets: Settings) => Promise<T>,
): Promise<T> {
  const secrets = workerSettings(settings);
  assertSafeAdminToken(settings);
  const isSecret = (setting: string): boolean => setting in secrets || /^(ADMIN_TOKEN|CAIRN_API_KEY)$/.test(setting);
  // A model on Workers AI may share its key with wrangler.
  const environment = Object.entries(settings).filter(([key]) => key.startsWith("CLOUDFLARE_") || !isSecret(key));
  const wrangler = new Wrangler(name, Object.fromEntries(environment));
  return work(wrangler, secrets).finally(() => wrangler.close());
}

async function assertOneAccount(wrangler: Wrangler, settings: Settings): Promise<void> {
  const accounts = await wrangler.accounts();
  if (!accounts) throw new UserError("Log in to Cloudflare with `npx wrangler login`, or set CLOUDFLARE_API_TOKEN.");
  if (accounts.length <= 1 || settings.CLOUDFLARE_ACCOUNT_ID) return;
  const choices = accounts.map(({ id, name }) => `${id} (${name})`).join(", ");
  throw new UserError(`You have several Cloudflare accounts. Set CLOUDFLARE_ACCOUNT_ID to one of ${choices}.`);
}

/** Each step looks at the account first, so the same steps install, upgrade, and go on after a failure. */
export function deploy(options: DeployOptions): Promise<Deployment> {
  const { name, settings, log } = options;
  return withWrangler(options, async (wrangler, secrets) => {
    log("Reading the account");
    await assertOneAccount(wrangler, settings);
    const existingId = await wrangler.databaseId();
    const present = await wrangler.secretNames();
    // The database is always made first, so this Worker is something else.
    if (present && !existingId) {
      throw new UserError(`The account has a Worker named ${name}, but no such database. Choose another --name.`);
    }
    // Before anything changes: a Worker that does not build must leave the database as it is.
    log("Building the Worker");
    await wrangler.build();

    if (!existingId) log(`Creating the database ${name}`);
    const databaseId = existingId ?? (await wrangler.createDatabase());
    log("Applying migrations");
    await wrangler.migrate(databaseId);

    // The id keeps apart deployments of one name on several accounts.
    const folder = new DataFolder(join(options.folder.path, "deployments", `${name}-${databaseId.slice(0, 8)}`));
    options.folder.create();
    folder.create();
    const givenToken = settings.ADMIN_TOKEN?.trim();
    if (!present?.includes("ADMIN_TOKEN")) secrets.ADMIN_TOKEN = givenToken ?? folder.adminToken();
    const stale = MANAGED_SETTINGS.filter((setting) => present?.includes(setting) && !(setting in secrets));
    log(`Setting ${Object.keys(secrets).sort().join(", ")}${stale.length ? `; removing ${stale.join(", ")}` : ""}`);
    await wrangler.putSecrets({ ...Object.fromEntries(stale.map((setting) => [setting, null])), ...secrets });

    log("Deploying the Worker");
    const url = addressAmong(await wrangler.deploy());
    log(`Waiting for ${url}/health`);
    await waitForHealth(url, options.waitSeconds);

    const admin = await findAdmin(url, [folder.readCredentials().admin_token, givenToken]);
    const tenant = admin ? await ensureFirstTenant(admin, folder) : null;
    const credentials = Object.keys(folder.readCredentials()).length > 0 ? folder.credentialsPath : null;
    return { name, url, database_id: databaseId, tenant, credentials, warnings: admin ? [] : [NO_ADMIN] };
  });
}

/** Checks the settings and builds the Worker, with no account. Gives the names of the settings that would be sent. */
export function dryRun(options: DeployOptions): Promise<string[]> {
  return withWrangler(options, async (wrangler, secrets) => {
    options.log("Building the Worker");
    await wrangler.build();
    return Object.keys(secrets).sort();
  });
}
