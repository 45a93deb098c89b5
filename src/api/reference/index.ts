import type { OpenAPIHono } from "@hono/zod-openapi";
import type { AppEnv } from "../context.ts";

export function serveReference(app: OpenAPIHono<AppEnv>): void {
  const bearer = { type: "http", scheme: "bearer" } as const;
  app.openAPIRegistry.registerComponent("securitySchemes", "api_key", { ...bearer, description: "A tenant's key." });
  app.openAPIRegistry.registerComponent("securitySchemes", "admin_token", { ...bearer, description: "ADMIN_TOKEN." });
  app.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: {
      title: "Cairn",
      version: "1",
      description: "Answers to hard problems, from steps that were checked before they counted.",
    },
  });
}
