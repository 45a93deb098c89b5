import type { Env } from "../common/env.ts";
import type { Database } from "../db/index.ts";
import type { Quotas } from "../db/tables/tenants.ts";
import type { Scope } from "./schemas.ts";

/** On whose behalf the service acts. Every query that it makes is bounded by `tenantId`. */
export interface Caller {
  env: Env;
  db: Database;
  tenantId: string;
  /** For the audit log: a key's id, `admin` or `system`. */
  actor: string;
  /** Those of the key, where a key is calling. */
  scopes?: readonly Scope[];
  /** Read with the key. Whoever starts runs or calls models on a tenant's behalf must set them. */
  quotas?: Quotas;
  /** Read with the key, where a request for a run names its program. `liveOf` parses it. */
  liveProgram?: { name: string; json: string } | undefined;
  /** The request's W3C header, unread. A run that the request starts joins that trace. */
  traceparent?: string | undefined;
}
