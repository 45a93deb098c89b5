import type { Api } from "../support/api.ts";
import type { Schema } from "./values.ts";

export interface Route {
  method: string;
  path: string;
  operationId: string;
  security: Record<string, string[]>[];
  parameters?: { name: string; in: "path" | "query" | "header"; required?: boolean; schema: Schema }[];
  requestBody?: { content: Record<string, { schema: Schema }> };
}

export async function readDescription(api: Api): Promise<{ routes: Route[]; components: Record<string, Schema> }> {
  const { paths, components } = (await api.get("/openapi.json")).body;
  const routes = Object.entries<Record<string, Route>>(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]) => ({ ...route, method: method.toUpperCase(), path })),
  );
  return { routes, components: components.schemas };
}

export function isForAdmin({ security }: Route): boolean {
  return security.some((scheme) => "admin_token" in scheme);
}
