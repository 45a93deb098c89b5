import { fileURLToPath } from "node:url";
import { build, type Plugin, stop } from "esbuild";
import { z } from "zod";
import { bundleWorker } from "../../../cli/server/bundle.ts";
import type { BenchServer } from "./server.ts";

const amount = z.number().default(0);
const readingSchema = z.object({
  /** A batch is one query. */
  d1_queries: amount,
  d1_statements: amount,
  d1_rows_read: amount,
  d1_rows_written: amount,
  object_requests: amount,
  object_rows_read: amount,
  object_rows_written: amount,
  object_bytes: amount,
});
export type Reading = z.infer<typeof readingSchema>;

/** The Worker, wrapped so that it counts what the platform bills. */
export async function bundleMeteredWorker(): Promise<string> {
  const contents = await bundleWorker();
  const cairn: Plugin = {
    name: "cairn",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^cairn:worker$/ }, ({ path }) => ({ path, namespace: "cairn" }));
      onResolve({ filter: /^(cloudflare|node):|\.wasm$/ }, ({ path }) => ({ path, external: true }));
      onLoad({ filter: /./, namespace: "cairn" }, () => ({ contents }));
    },
  };
  const entryPoints = [fileURLToPath(new URL("metered-worker.js", import.meta.url))];
  const options = { entryPoints, bundle: true, format: "esm", logLevel: "silent" } as const;
  const { outputFiles } = await build({ ...options, plugins: [cairn], write: false }).finally(stop);
  return outputFiles.map((file) => file.text).join("");
}

/** What `work` adds to the counts of a metered server. */
export async function metered({ runtime }: BenchServer, work: () => Promise<unknown>): Promise<Reading> {
  const take = async (): Promise<Reading> => readingSchema.parse(await (await fetch(`${runtime.url}/meter`)).json());
  await take();
  await work();
  return take();
}
