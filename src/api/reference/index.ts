import type { OpenAPIHono } from "@hono/zod-openapi";
import { sha256 } from "@noble/hashes/sha2.js";
import type { AppEnv } from "../context.ts";
import type { Description } from "./description.ts";
import { referencePage } from "./page.ts";
import { STYLE } from "./style.ts";

const STYLE_HASH = btoa(String.fromCharCode(...sha256(new TextEncoder().encode(STYLE))));
const PAGE_HEADERS = {
  "Content-Security-Policy": `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
  "X-Content-Type-Options": "nosniff",
};

const PREAMBLE = {
  openapi: "3.1.0",
  info: {
    title: "Cairn",
    version: "1",
    description: "Answers to hard problems, from steps that were checked before they counted.",
  },
};

export function serveReference(app: OpenAPIHono<AppEnv>): void {
  const bearer = { type: "http", scheme: "bearer" } as const;
  app.openAPIRegistry.registerComponent("securitySchemes", "api_key", { ...bearer, description: "A tenant's key." });
  app.openAPIRegistry.registerComponent("securitySchemes", "admin_token", { ...bearer, description: "ADMIN_TOKEN." });

  // Made on first use, to keep it out of the Worker's start, and only once, since anyone can ask for it.
  let description: Description | undefined;
  const describe = (): Description => {
    description ??= app.getOpenAPI31Document(PREAMBLE) as unknown as Description;
    return description;
  };
  app.get("/openapi.json", (c) => c.json<object>(describe()));
  app.get("/docs", (c) => c.html(referencePage(describe()), 200, PAGE_HEADERS));
}
