import type { MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import type { AppEnv } from "./context.ts";

const EXPOSED_HEADERS = [
  "X-Request-Id",
  "Retry-After",
  "X-Should-Retry",
  "Content-Disposition",
  "Cairn-Run-Id",
  "Cairn-Verification",
  "Cairn-Needs-Review",
];
const PREFLIGHT_SECONDS = 600;

/** Lets pages of the origins in `CORS_ORIGINS` call the API. */
export const allowOrigins: MiddlewareHandler<AppEnv> = (c, next) => {
  const listed = (c.env.CORS_ORIGINS ?? "").toLowerCase().match(/[^\s,]+/g);
  if (!listed) return next();
  // A browser's Origin header never ends in a slash.
  const origin = listed.includes("*") ? "*" : listed.map((each) => each.replace(/\/$/, ""));
  return cors({ origin, exposeHeaders: EXPOSED_HEADERS, maxAge: PREFLIGHT_SECONDS })(c, next);
};
