import type { Context } from "hono";
import type { Env } from "../service/common/env.ts";

export interface AppEnv {
  Bindings: Env;
  /** What the request's log line carries. */
  Variables: { requestId: string; tenantId?: string; runId?: string };
}

export type AppContext = Context<AppEnv>;
