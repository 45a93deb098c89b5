import { type Command, InvalidArgumentError } from "commander";
import type { Deployment } from "../deploy/deploy.ts";
import { addCommand, type CommonOptions, parseCount } from "../options.ts";
import { print, table, tell } from "../output.ts";
import { DataFolder } from "../server/data-folder.ts";
import { readSettings } from "../settings.ts";

interface Options extends CommonOptions {
  name: string;
  wait: number;
  dryRun?: boolean;
}

const DEFAULT_WAIT_SECONDS = 180;

/** It becomes a label of the Worker's host name. */
function parseName(text: string): string {
  if (/^[a-z0-9]([a-z0-9-]{0,52}[a-z0-9])?$/.test(text)) return text;
  throw new InvalidArgumentError("Give up to 54 small letters, digits and hyphens, with no hyphen at either end.");
}

function showPlan(name: string, settings: string[]): string {
  return [
    "The settings are in order and the Worker builds. No account was contacted. A deploy would:",
    `  1. create the D1 database ${name}, unless it exists, and apply its migrations`,
    `  2. set the secrets ${settings.join(", ")}, and ADMIN_TOKEN unless the Worker has one`,
    `  3. deploy the Worker ${name}, and wait for /health`,
    "  4. create a tenant, unless there is one",
  ].join("\n");
}

function showDeployment({ url, tenant, credentials, warnings }: Deployment): string {
  const facts = [["Address", url]];
  if (tenant) facts.push(["API key", tenant.api_key]);
  if (credentials) facts.push(["Credentials", credentials]);
  const next = "To use the command with it, set CAIRN_URL to the address and CAIRN_API_KEY to a key.";
  return ["Cairn is deployed.", table(facts), ...warnings, next].join("\n\n");
}

async function run(options: Options): Promise<void> {
  const { deploy, dryRun } = await import("../deploy/deploy.ts");
  const { name } = options;
  const request = {
    name,
    settings: readSettings(),
    folder: new DataFolder(options.data),
    waitSeconds: options.wait,
    log: tell,
  };
  if (options.dryRun) {
    const settings = await dryRun(request);
    print(options, { name, dry_run: true, settings }, showPlan(name, settings));
  } else {
    const deployment = await deploy(request);
    print(options, deployment, showDeployment(deployment));
  }
}

export function addDeploy(cairn: Command): void {
  addCommand(cairn, "deploy", "install or upgrade Cairn on your Cloudflare account")
    .option("--name <name>", "of the Worker and its database", parseName, "cairn")
    .option("--wait <seconds>", "how long to wait for /health", parseCount, DEFAULT_WAIT_SECONDS)
    .option("--dry-run", "check the settings and build the Worker, with no account")
    .action(run);
}
