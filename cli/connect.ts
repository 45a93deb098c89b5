import { CairnClient, type CairnError } from "../client/index.ts";
import type { CommonOptions } from "./options.ts";
import { SERVE_COMMAND } from "./root.ts";
import { type Credentials, DataFolder } from "./server/data-folder.ts";
import { readSettings } from "./settings.ts";
import { UserError } from "./user-error.ts";

function parseUrl(text: string): string {
  const url = URL.parse(text);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new UserError(`CAIRN_URL must begin with http:// or https://, but is "${text}".`);
  }
  return url.origin + url.pathname.replace(/\/+$/, "").replace(/\/v1$/, "");
}

function announceWait({ code, retryAfterSeconds }: CairnError): void {
  console.error(`Waiting ${retryAfterSeconds} s, as the server asks (${code}).`);
}

function connectWith(
  setting: string,
  storedKey: (stored: Credentials) => string | undefined,
  data?: string,
): CairnClient {
  const folder = new DataFolder(data);
  const localUrl = folder.runningUrl();
  const settings = readSettings();
  const url = settings.CAIRN_URL ? parseUrl(settings.CAIRN_URL) : localUrl;
  if (!url) {
    throw new UserError(
      `No server is running on ${folder.path}. Start one with \`${SERVE_COMMAND}\`, name its folder with --data DIR, ` +
        `or set CAIRN_URL and ${setting}.`,
    );
  }
  // The data folder's credentials go to its own server alone.
  const apiKey = settings[setting]?.trim() ?? (url === localUrl ? storedKey(folder.readCredentials()) : undefined);
  if (!apiKey) throw new UserError(`Set ${setting} for the server at ${url}.`);
  if (!/^[ -~]+$/.test(apiKey)) throw new UserError(`${setting} has a line break or a character outside ASCII.`);
  return new CairnClient({ url, apiKey, onWait: announceWait });
}

export function connect({ data }: CommonOptions): CairnClient {
  return connectWith("CAIRN_API_KEY", (stored) => stored.tenant?.api_key, data);
}

export function connectAsAdmin({ data }: CommonOptions): CairnClient {
  return connectWith("ADMIN_TOKEN", (stored) => stored.admin_token, data);
}
