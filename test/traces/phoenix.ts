import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { inject } from "vitest";
import { spawnGuarded } from "../../cli/process/guarded.ts";
import { until } from "../runs/deployment.ts";

const PROGRAM = process.env.PHOENIX;
export const hasPhoenix = Boolean(PROGRAM);

export interface ShownSpan {
  name: string;
  context: { trace_id: string; span_id: string };
  parent_id: string | null;
  /** What Phoenix takes it for, by its GenAI attributes. */
  span_kind: string;
  start_time: string;
  end_time: string;
  status_code: string;
  attributes: Record<string, unknown>;
}

export interface Phoenix {
  url: string;
  /** All the spans of a trace that holds one run, or as many as `runs` says. */
  spans(traceId: string, runs?: number): Promise<ShownSpan[]>;
  stop(): Promise<void>;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Arize's collector and viewer, with an empty database, and with all that would call another host turned off. */
export async function startPhoenix(): Promise<Phoenix> {
  const [folder, port] = [mkdtempSync(join(inject("scratch"), "phoenix-")), await freePort()];
  const env = {
    HOME: folder,
    PHOENIX_WORKING_DIR: folder,
    PHOENIX_HOST: "127.0.0.1",
    PHOENIX_PORT: String(port),
    PHOENIX_GRPC_PORT: "0",
    PHOENIX_ALLOW_EXTERNAL_RESOURCES: "false",
    PHOENIX_TELEMETRY_ENABLED: "false",
    PHOENIX_DISABLE_AGENT_ASSISTANT: "true",
    PHOENIX_ENABLE_MCP_SERVER: "false",
  };
  const server = spawnGuarded(String(PROGRAM), ["serve"], { cwd: folder, env, stdout: "ignore", stderr: "ignore" });
  const url = `http://127.0.0.1:${port}`;
  await until(async () => {
    if (server.child.exitCode !== null) throw new Error(`${PROGRAM} ended with status ${server.child.exitCode}.`);
    return (await fetch(`${url}/healthz`).catch(() => null))?.ok ?? false;
  });
  return {
    url,
    async spans(traceId, runs = 1) {
      let spans: ShownSpan[] = [];
      await until(async () => {
        const response = await fetch(`${url}/v1/projects/default/spans?limit=1000&trace_id=${traceId}`);
        spans = ((await response.json()) as { data: ShownSpan[] }).data;
        // Phoenix stores a request's spans a few at a time, in order, and a run's own span is its last.
        return spans.filter((span) => span.span_kind === "AGENT").length >= runs;
      });
      return spans;
    },
    async stop() {
      await server.signal("SIGKILL");
      await server.exited;
    },
  };
}
