import { strToU8 } from "fflate";
import type { CairnClient } from "../../../client/index.ts";
import { MAX_FILE_BYTES, MAX_ITEMS } from "../../../src/service/datasets/limits.ts";
import { starterSet } from "../../generators/starter-set.ts";
import { endlessRun, writesEndlessPrograms } from "./endless-programs.ts";
import { LARGE_FILES } from "./large-files.ts";
import { withServer } from "./server.ts";
import { workerdProcess } from "./workerd-process.ts";
import { runOf, scripted } from "./workload.ts";

/** Steps differ in what they cost. */
const LOOPS = {
  "empty loops": "for (;;) {}",
  "regular expressions": '/(a+)+$/.test("a".repeat(50) + "b");',
  "large integers": "for (const x = 3n ** 9000n; ; ) x * x;",
};

export interface CpuUse {
  work: string;
  /** Of all of workerd. That includes D1's, which the platform does not count against the Worker. */
  cpu_seconds: number;
}

/** The heaviest work that one request or one alarm can be given. */
export async function benchCpu(): Promise<CpuUse[]> {
  const figures: CpuUse[] = [];
  const measure = (work: string, use: (client: CairnClient) => Promise<unknown>, loop?: string): Promise<void> =>
    withServer(writesEndlessPrograms(scripted(), loop), async ({ client }) => {
      const { cpuMs } = workerdProcess();
      const before = cpuMs();
      await use(client);
      figures.push({ work, cpu_seconds: (cpuMs() - before) / 1_000 });
    });
  for (const [name, loop] of Object.entries(LOOPS)) {
    await measure(`a run of ${name}`, (client) => runUntil(client, endlessRun(3_600), "max_sandbox_steps"), loop);
  }
  await measure("a run of 100 iterations", (client) => runUntil(client, runOf(2_000), "max_iterations"));
  for (const format of ["csv", "json", "xlsx"] as const) {
    const file = LARGE_FILES[format]();
    await measure(`importing ${format}`, ({ datasets }) => datasets.import({ name: "large", task: "math" }, file));
  }
  for (const task of ["logic", "game24", "code"] as const) {
    const file = repeated(starterSet(task, { count: 30 }));
    await measure(`importing ${task} problems`, ({ datasets }) => datasets.import({ name: "large", task }, file));
  }
  return figures;
}

async function runUntil(client: CairnClient, run: ReturnType<typeof runOf>, limit: string): Promise<void> {
  const { stop_reason } = await client.runs.create(run);
  if (stop_reason !== limit) throw new Error(`A run that should reach ${limit} ended as ${stop_reason}.`);
}

/** As many times as a file's limits allow. */
function repeated(items: object[]): Uint8Array {
  const lines = items.map((item) => `${JSON.stringify(item)}\n`).join("");
  return strToU8(lines.repeat(Math.min(MAX_ITEMS / items.length, MAX_FILE_BYTES / strToU8(lines).length)));
}
