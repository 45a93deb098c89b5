import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CairnClient, CairnError, type Tenant } from "../../client/index.ts";
import type { DataFolder } from "../server/data-folder.ts";

const NAME = "first";

export interface FirstTenant {
  id: string;
  api_key: string;
}

/** Undefined if the server accepts none of the tokens. */
export async function findAdmin(url: string, tokens: (string | undefined)[]): Promise<CairnClient | undefined> {
  for (const apiKey of tokens.filter((token) => token !== undefined)) {
    const admin = new CairnClient({ url, apiKey });
    try {
      await admin.tenants.list();
      return admin;
    } catch (error) {
      if (!(error instanceof CairnError && (error.status === 401 || error.status === 403))) throw error;
    }
  }
  return undefined;
}

async function withKey({ tenants }: CairnClient, existing?: Tenant): Promise<FirstTenant> {
  if (existing) return { id: existing.id, api_key: (await tenants.createKey(existing.id)).api_key };
  const { id, api_key } = await tenants.create({ name: NAME });
  return { id, api_key };
}

/** Creates a tenant where there is none, and saves its key. Null if there was nothing to do. */
export async function ensureFirstTenant(admin: CairnClient, folder: DataFolder): Promise<FirstTenant | null> {
  // A key is shown once. This file outlives a deploy that broke off before saving it, and the next one asks for another.
  const owed = join(folder.path, "key-owed");
  const tenants = await admin.tenants.list();
  const keyless = existsSync(owed) ? tenants.find(({ name }) => name === NAME) : undefined;
  if (tenants.length > 0 && !keyless) return null;
  writeFileSync(owed, "");
  const tenant = await withKey(admin, keyless);
  folder.saveCredentials({ tenant });
  rmSync(owed);
  return tenant;
}
