import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Runtime } from "../../../cli/server/runtime.ts";

const IDLE_MS = 500;
const PATIENCE_MS = 30_000;

const targetsSchema = z.array(z.object({ id: z.string(), webSocketDebuggerUrl: z.string() }));
const replySchema = z.object({ id: z.number().optional(), result: z.unknown().optional() });
const usageSchema = z.object({
  usedSize: z.number(),
  embedderHeapUsedSize: z.number(),
  backingStorageSize: z.number(),
});

export interface Heap {
  /** The objects and array buffers of the Worker's isolate, with garbage that is not yet collected. */
  bytes(): Promise<number>;
  collectGarbage(): Promise<void>;
  close(): void;
}

/** Asks V8's inspector, which answers between the Worker's turns. */
export async function watchHeap({ miniflare, url }: Runtime): Promise<Heap> {
  const { host } = await miniflare.getInspectorURL();
  const targets = targetsSchema.parse(await (await fetch(`http://${host}/json`)).json());
  const worker = targets.find(({ id }) => id.startsWith("core:user:"));
  if (!worker) throw new Error("The inspector does not list the Worker.");
  const socket = new WebSocket(worker.webSocketDebuggerUrl);
  await new Promise((resolve, reject) => {
    socket.onopen = resolve;
    socket.onerror = (cause) => reject(new Error("The inspector cannot be reached.", { cause }));
  });
  const waiting = new Map<number | undefined, (result: unknown) => void>();
  socket.addEventListener("message", ({ data }) => {
    const { id, result } = replySchema.parse(JSON.parse(data));
    waiting.get(id)?.(result);
  });
  const ask = (method: string): Promise<unknown> =>
    new Promise((resolve, reject) => {
      AbortSignal.timeout(PATIENCE_MS).onabort = () => reject(new Error(`The inspector did not answer ${method}.`));
      const id = waiting.size + 1;
      waiting.set(id, resolve);
      socket.send(JSON.stringify({ id, method }));
    });
  return {
    async bytes() {
      const { usedSize, embedderHeapUsedSize, backingStorageSize } = usageSchema.parse(
        await ask("Runtime.getHeapUsage"),
      );
      return usedSize + embedderHeapUsedSize + backingStorageSize;
    },
    async collectGarbage() {
      // V8 does it in a task, and workerd runs those only while the Worker is at work.
      const collected = ask("HeapProfiler.collectGarbage").then(() => true);
      while (!(await Promise.race([collected, sleep(IDLE_MS)]))) await (await fetch(`${url}/health`)).text();
    },
    close: () => socket.close(),
  };
}
