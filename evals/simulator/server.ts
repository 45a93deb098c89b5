import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { z } from "zod";
import { type SimulatedReply, simulateReply } from "./reply.ts";
import { settingsSchema } from "./settings.ts";

export const SIMULATOR_MODEL = "simulator";

const optionsSchema = settingsSchema.extend({
  /** 0 takes any free port. */
  port: z.int().min(0).max(65_535).default(0),
  latencyMs: z.int().min(0).max(3_600_000).default(0),
});
export type SimulatorOptions = z.input<typeof optionsSchema>;

/** Named as in a run's `usage`, to be compared with it. */
export interface Counts {
  calls: number;
  input_tokens: number;
  output_tokens: number;
}

export interface Simulator {
  /** Ends in `/v1`. */
  url: string;
  counts(): Counts;
  stop(): Promise<void>;
}

const textParts = z.array(z.object({ text: z.string() })).transform((parts) => parts.map(({ text }) => text).join(""));
const requestSchema = z.object({
  messages: z.array(z.object({ role: z.string(), content: z.union([z.string(), textParts]) })).min(1),
  max_tokens: z.int().positive().nullish(),
  max_completion_tokens: z.int().positive().nullish(),
  stream: z.literal(false, "The simulator does not stream.").nullish(),
});

export async function startSimulator(given: SimulatorOptions = {}): Promise<Simulator> {
  const options = optionsSchema.parse(given);
  const counts: Counts = { calls: 0, input_tokens: 0, output_tokens: 0 };
  const server = createServer(getRequestListener(routes(options, counts).fetch, { overrideGlobalObjects: false }));
  await once(server.listen(options.port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    counts: () => ({ ...counts }),
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function routes(options: z.output<typeof optionsSchema>, counts: Counts): Hono {
  return new Hono()
    .get("/v1/models", (c) => c.json({ object: "list", data: [{ id: SIMULATOR_MODEL, object: "model" }] }))
    .post("/v1/chat/completions", async (c) => {
      const request = requestSchema.safeParse(await c.req.json().catch(() => undefined));
      if (!request.success) {
        return c.json({ error: { type: "invalid_request_error", message: z.prettifyError(request.error) } }, 400);
      }
      const { messages, max_tokens, max_completion_tokens } = request.data;
      const reply = simulateReply({ messages, maxTokens: max_tokens ?? max_completion_tokens ?? undefined }, options);
      // Counted on arrival: a provider bills a call whose caller has gone.
      const id = `chatcmpl-${++counts.calls}`;
      counts.input_tokens += reply.inputTokens;
      counts.output_tokens += reply.outputTokens;
      if (options.latencyMs > 0) await sleep(options.latencyMs, undefined, { ref: false });
      return c.json(completion(id, reply));
    });
}

function completion(id: string, { text, reasoning, truncated, inputTokens, outputTokens }: SimulatedReply): object {
  const message = { role: "assistant", content: text, ...(reasoning && { reasoning_content: reasoning }) };
  return {
    id,
    object: "chat.completion",
    created: Math.floor(Date.now() / 1000),
    model: SIMULATOR_MODEL,
    choices: [{ index: 0, message, finish_reason: truncated ? "length" : "stop" }],
    usage: { prompt_tokens: inputTokens, completion_tokens: outputTokens, total_tokens: inputTokens + outputTokens },
  };
}
