import type { Settings } from "../settings.ts";
import { UserError } from "../user-error.ts";
import type { DataFolder } from "./data-folder.ts";
import { ensureTenant } from "./first-tenant.ts";
import { startHost } from "./host.ts";
import { startModel } from "./model.ts";
import { assertPortIsFree } from "./port.ts";
import { traceVars } from "./traces.ts";
import { assertWebhookHosts } from "./webhook-hosts.ts";

export interface Serving {
  url: string;
  apiKey: string;
  model: string;
}

export interface ServeOptions {
  port: number;
  folder: DataFolder;
  settings: Settings;
  simulate: boolean;
  /** Stops the server, or abandons its start. */
  signal: AbortSignal;
  onReady: (serving: Serving) => void;
}

async function serveHeld({ port, folder, settings, simulate, signal, onReady }: ServeOptions): Promise<void> {
  await assertPortIsFree(port);
  const adminToken = settings.ADMIN_TOKEN?.trim() ?? folder.adminToken();
  assertWebhookHosts(settings);
  const traces = traceVars(settings);
  const model = await startModel(settings, simulate, signal);
  try {
    const vars = {
      ...model.vars,
      ...traces,
      ADMIN_TOKEN: adminToken,
      CORS_ORIGINS: settings.CORS_ORIGINS ?? "",
      WEBHOOK_HOSTS: settings.WEBHOOK_HOSTS ?? "",
    };
    const { url, exited, stop } = await startHost({ port, stateDir: folder.stateDir, vars }, signal);
    try {
      const tenant = await ensureTenant(url, adminToken, folder.readCredentials().tenant);
      folder.saveCredentials({ tenant });
      folder.announce(url);
      onReady({ url, apiKey: tenant.api_key, model: model.description });
      throw new UserError(`The server's process ended with status ${await exited}.`);
    } finally {
      await stop();
    }
  } finally {
    await model.stop?.();
  }
}

/** Serves until the signal, and returns once all that it started has ended. */
export async function serve(options: ServeOptions): Promise<void> {
  try {
    await options.folder.hold(() => serveHeld(options));
  } catch (error) {
    if (!options.signal.aborted) throw error;
  }
}
