import type { Command } from "commander";
import { addCommand, type CommonOptions, parsePort } from "../options.ts";
import { print, table } from "../output.ts";
import { DataFolder } from "../server/data-folder.ts";
import type { Serving } from "../server/serve.ts";
import { readSettings } from "../settings.ts";

interface Options extends CommonOptions {
  port: number;
  simulate?: boolean;
}

const DEFAULT_PORT = 8787;
/** In the form that the simulated model knows too. */
const EXAMPLE = JSON.stringify({
  problem:
    "Ada starts with 48 coins. On day 1, Ada finds 27 more. On day 2, Ada gives 19 away. " +
    "On day 3, Ada trades each one for 4 new ones. How many coins does Ada have after day 3?",
});

function welcome({ url, apiKey, model }: Serving, folder: DataFolder): string {
  const facts = table([
    ["Address", url],
    ["Console", `${url}/#key=${apiKey}`],
    ["API key", apiKey],
    ["Model", model],
    ["Data", folder.path],
  ]);
  const curl = `curl -s ${url}/v1/runs -H 'Authorization: Bearer ${apiKey}' -H 'Content-Type: application/json' -d '${EXAMPLE}'`;
  return ["Cairn is running. Ctrl-C stops it.", facts, "Try it:", `${curl}\n`].join("\n\n");
}

async function run(options: Options): Promise<void> {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  // Loaded here, so that the other commands start sooner.
  const { serve } = await import("../server/serve.ts");
  const folder = new DataFolder(options.data);
  await serve({
    port: options.port,
    folder,
    settings: readSettings(),
    simulate: options.simulate ?? false,
    signal: stop.signal,
    onReady: (serving) => print(options, { url: serving.url, api_key: serving.apiKey }, welcome(serving, folder)),
  });
}

export function addServe(cairn: Command): void {
  addCommand(cairn, "serve", "run Cairn on this machine")
    .option("--port <n>", "the port on 127.0.0.1; 0 takes any free one", parsePort, DEFAULT_PORT)
    .option("--simulate", "use the simulated model")
    .action(run);
}
