import { afterAll } from "vitest";
import { type Simulator, startSimulator } from "../../evals/simulator/server.ts";
import type { Reply } from "../support/api.ts";
import { modelVars, startTestServer, type TestServer } from "../support/server.ts";

/** One server on the simulated model for all the tests of a file. Await it at the top level. */
export async function sharedServer(vars: Record<string, string> = {}): Promise<TestServer & { simulator: Simulator }> {
  const simulator = await startSimulator();
  afterAll(simulator.stop);
  const server = await startTestServer({ vars: { ...modelVars(simulator.url), ...vars } });
  afterAll(server.stop);
  return { ...server, simulator };
}

/** A refusal in one line, such as `400 invalid_request limits.max_calls`. */
export function refusal({ status, body }: Pick<Reply, "status" | "body">): string {
  return [status, body.error?.code, body.error?.param].filter(Boolean).join(" ");
}
