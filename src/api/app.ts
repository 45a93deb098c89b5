import { OpenAPIHono } from "@hono/zod-openapi";
import { ServiceError } from "../service/common/errors.ts";
import type { AppEnv } from "./context.ts";
import { allowOrigins } from "./cors.ts";
import { drainBody } from "./drain-body.ts";
import { errorResponse } from "./errors.ts";
import { serveReference } from "./reference/index.ts";
import { requestLog } from "./request-log.ts";
import { OPERATIONS } from "./routes/index.ts";

export const app = new OpenAPIHono<AppEnv>({ strict: false });

app.use(requestLog, allowOrigins, drainBody);
for (const [tag, operations] of Object.entries(OPERATIONS)) {
  for (const register of operations) register(app, tag);
}
serveReference(app);

app.onError(errorResponse);
app.notFound((c) =>
  errorResponse(new ServiceError("not_found", `No route takes ${c.req.method} here. /docs lists the routes.`), c),
);
