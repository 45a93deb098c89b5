import OpenAI, { APIError } from "openai";
import type { Run } from "../../src/service/runs/schemas.ts";
import type { Deployment } from "../runs/deployment.ts";

export const CR = { cairn: { strategy: "cr" } };

/** The official client with its defaults, retries included. */
export function clientOf({ server, tenant }: Deployment, apiKey = tenant.apiKey): OpenAI {
  return new OpenAI({ baseURL: `${server.url}/v1`, apiKey });
}

export const user = (content: string): { role: "user"; content: string } => ({ role: "user", content });

export const runIn = (answer: unknown): Run => (answer as { cairn: Run }).cairn;

export async function errorOf(request: PromiseLike<unknown>): Promise<APIError> {
  try {
    await request;
  } catch (error) {
    if (error instanceof APIError) return error;
    throw error;
  }
  throw new Error("The request succeeded.");
}
