import type { OpenAPIHono } from "@hono/zod-openapi";
import type { AppEnv } from "../context.ts";
import { referencePage } from "./page.ts";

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
  let description: object | undefined;
  app.get("/openapi.json", (c) => {
    description ??= app.getOpenAPI31Document(PREAMBLE);
    return c.json(description);
  });
  app.get("/docs", referencePage);
}
