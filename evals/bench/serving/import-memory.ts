import { setTimeout as sleep } from "node:timers/promises";
import { watchHeap } from "./heap.ts";
import { LARGE_FILES } from "./large-files.ts";
import { withServer } from "./server.ts";
import { workerdProcess } from "./workerd-process.ts";
import { scripted } from "./workload.ts";

const MB = 2 ** 20;
const SAMPLE_MS = 20;
/** A collection takes a while, and what is held changes slowly. */
const COLLECT_MS = 200;

/** Each is the most seen during an import, less the figure before it. */
export interface ImportMemory {
  format: string;
  file_mb: number;
  /** By the Worker's isolate, after a collection of garbage. */
  held_mb: number;
  with_garbage_mb: number;
  /** All of workerd, which also holds D1. */
  process_mb: number;
}

export async function benchImportMemory(): Promise<ImportMemory[]> {
  const figures: ImportMemory[] = [];
  for (const [format, write] of Object.entries(LARGE_FILES)) {
    const file = write();
    const [held, left] = [await peaksOf(file, true), await peaksOf(file, false)];
    const file_mb = file.length / MB;
    figures.push({ format, file_mb, held_mb: held.heap, with_garbage_mb: left.heap, process_mb: left.process });
  }
  return figures;
}

/** On a new server, after one small import. */
function peaksOf(file: Uint8Array, collects: boolean): Promise<{ heap: number; process: number }> {
  return withServer(
    scripted(),
    async ({ client, runtime }) => {
      const [heap, workerd] = [await watchHeap(runtime), workerdProcess()];
      await client.datasets.import({ name: "small", task: "math" }, [{ problem: "1 + 1", expected: "2" }]);
      const sample = async (): Promise<[number, number]> => {
        if (collects) await heap.collectGarbage();
        return [await heap.bytes(), workerd.residentBytes()];
      };
      const samples = [await sample()];
      const importing = client.datasets.import({ name: "large", task: "math" }, file);
      while (!(await Promise.race([importing, sleep(collects ? COLLECT_MS : SAMPLE_MS)]))) samples.push(await sample());
      heap.close();
      const growth = (values: number[]): number => (Math.max(...values) - (values[0] ?? 0)) / MB;
      return { heap: growth(samples.map(([heap]) => heap)), process: growth(samples.map(([, process]) => process)) };
    },
    { inspectorPort: 0 },
  );
}
