import { isIP } from "node:net";
import { MODEL_SETTINGS, readModelConfigs } from "../../src/models/config.ts";
import { ENDPOINT_SETTING, TRACE_SETTINGS } from "../../src/service/traces/settings.ts";
import { configuredModel } from "../server/model.ts";
import { traceVars } from "../server/traces.ts";
import { assertWebhookHosts } from "../server/webhook-hosts.ts";
import type { Settings } from "../settings.ts";
import { UserError } from "../user-error.ts";

const OTHER_SETTINGS = ["CORS_ORIGINS", "WEBHOOK_HOSTS"];
/** A deploy removes those of them that it is not given: an old `MODELS` would win over a new `MODEL_NAME`. */
export const MANAGED_SETTINGS: readonly string[] = [...MODEL_SETTINGS, ...TRACE_SETTINGS, ...OTHER_SETTINGS];

const PRIVATE_NAME = /^[^.]*$|\.(localhost|localdomain|local|internal|lan|home\.arpa)$/;
const SAFE_TOKEN = /^[!-~]{24,}$/;

function whyUnreachable(address: string): string | undefined {
  const host = new URL(address).hostname.replace(/^\[|\]$|\.$/g, "");
  if (isIP(host)) return `${host} is a bare IP address, which a Worker cannot fetch`;
  return PRIVATE_NAME.test(host) ? `${host} is known only on your own machine or network` : undefined;
}

function reachableTraceVars(settings: Settings): Settings {
  const vars = traceVars(settings);
  const endpoint = vars[ENDPOINT_SETTING];
  const reason = endpoint && whyUnreachable(endpoint);
  if (!reason) return vars;
  throw new UserError(
    `Cloudflare cannot reach the collector: ${reason}. Give ${ENDPOINT_SETTING} a public host name, or unset it.`,
  );
}

/** What the Worker is given, apart from the admin token. */
export function workerSettings(settings: Settings): Settings {
  if (!MODEL_SETTINGS.some((name) => name in settings)) {
    throw new UserError(
      "No model is configured, and Cloudflare cannot reach the local one. " +
        "Set MODEL_BASE_URL, MODEL_NAME and MODEL_API_KEY, or MODELS, in the environment or .dev.vars.",
    );
  }
  const { vars } = configuredModel(settings);
  assertWebhookHosts(settings);
  for (const model of readModelConfigs(settings)) {
    const reason = whyUnreachable(model.base_url);
    if (!reason) continue;
    throw new UserError(
      `Cloudflare cannot reach the model ${model.name}: ${reason}. Give ${model.settings.base_url} a public host name.`,
    );
  }
  return {
    ...vars,
    ...reachableTraceVars(settings),
    ...Object.fromEntries(Object.entries(settings).filter(([name]) => OTHER_SETTINGS.includes(name))),
  };
}

/** A token that was good enough on 127.0.0.1 must not go public by accident. */
export function assertSafeAdminToken({ ADMIN_TOKEN }: Settings): void {
  if (ADMIN_TOKEN === undefined || SAFE_TOKEN.test(ADMIN_TOKEN.trim())) return;
  throw new UserError(
    "For a public server, ADMIN_TOKEN needs at least 24 ASCII characters and no spaces. Unset it to get a random one.",
  );
}
