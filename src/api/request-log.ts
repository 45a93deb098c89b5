import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { newId } from "../service/common/ids.ts";
import { log } from "../service/common/log.ts";
import type { AppEnv } from "./context.ts";

/** One line a request. It has the route's pattern and not the address, which a caller can put anything into. */
export const requestLog: MiddlewareHandler<AppEnv> = async (c, next) => {
  const startedAt = Date.now();
  c.set("requestId", newId("req"));
  c.header("X-Request-Id", c.var.requestId);
  await next();
  log("request", {
    request_id: c.var.requestId,
    method: c.req.method,
    route: routePath(c, -1),
    status: c.res.status,
    duration_ms: Date.now() - startedAt,
    tenant_id: c.var.tenantId,
    run_id: c.var.runId,
  });
};
