import { CairnClient, CairnError } from "../../client/index.ts";
import type { Credentials } from "./data-folder.ts";

type LocalTenant = NonNullable<Credentials["tenant"]>;

async function isKnownKey(url: string, apiKey: string): Promise<boolean> {
  try {
    await new CairnClient({ url, apiKey }).programs.list();
    return true;
  } catch (error) {
    // A suspended tenant's key is refused with 403, and works again later.
    if (error instanceof CairnError && (error.status === 401 || error.status === 403)) return error.status === 403;
    throw error;
  }
}

/** The tenant whose key is printed: the stored one, with a new key if its own was revoked, or else a new tenant. */
export async function ensureTenant(url: string, adminToken: string, stored?: LocalTenant): Promise<LocalTenant> {
  if (stored && (await isKnownKey(url, stored.api_key))) return stored;
  const { tenants } = new CairnClient({ url, apiKey: adminToken });
  if (stored && (await tenants.list()).some(({ id }) => id === stored.id)) {
    return { id: stored.id, api_key: (await tenants.createKey(stored.id)).api_key };
  }
  const { id, api_key } = await tenants.create({ name: "local" });
  return { id, api_key };
}
