interface AllowedHost {
  hostname: string;
  /** Without one, any port is allowed. */
  port: number | undefined;
}

const ENTRY = /^(\[[\da-f:.]+\]|[\p{L}\p{M}\p{N}._-]+)(?::(\d{1,5}))?$/iu;
/** The URL parser has by then written any address in its usual form. */
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function entriesOf(setting = ""): string[] {
  return setting.match(/[^\s,]+/g) ?? [];
}

/** The host goes through the URL parser, so that it is spelt as a webhook's will be. */
function parseEntry(entry: string): AllowedHost | null {
  const url = ENTRY.test(entry) ? URL.parse(`https://${entry}`) : null;
  const port = ENTRY.exec(entry)?.[2];
  return url && { hostname: url.hostname, port: port === undefined ? undefined : Number(port) };
}

/** An entry of `WEBHOOK_HOSTS` that is not `host[:port]`, and so allows nothing. */
export function findBadHost(setting: string | undefined): string | undefined {
  return entriesOf(setting).find((entry) => !parseEntry(entry));
}

/** Why no delivery may go to `address`, or null if one may. It never names the allowed hosts, which may be others'. */
export function refusalOf(address: string, setting: string | undefined): string | null {
  const entries = entriesOf(setting);
  if (entries.length === 0) {
    return "This server sends no webhooks yet. Its operator must add the setting WEBHOOK_HOSTS, with the hosts that may receive them.";
  }
  const url = URL.parse(address);
  if (url?.protocol !== "https:" && url?.protocol !== "http:") {
    return "Give a whole address, such as https://app.example.com/webhooks.";
  }
  if (url.username || url.password) return "Leave the user and password out of the address. Deliveries are signed.";
  if (url.protocol === "http:" && !LOOPBACK.test(url.hostname)) {
    return "Use https. Plain http is only for a loopback host, such as localhost.";
  }
  const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
  const isListed = entries
    .map(parseEntry)
    .some((allowed) => allowed?.hostname === url.hostname && (allowed.port ?? port) === port);
  return isListed ? null : `The server's operator has not added ${url.host} to the setting WEBHOOK_HOSTS.`;
}
