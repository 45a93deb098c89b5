import { globSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { strFromU8, unzipSync } from "fflate";
import type { NewRun } from "../../client/index.ts";
import type { JsonObject } from "../../src/lib/json.ts";

/** What `scripts/freeze-release.ts` saved of one release. */
export interface Release {
  commit: string;
  api_key: string;
  finished: { request: NewRun; id: string }[];
  /** `undisturbed` is the id of the same run where nothing cut it off. */
  in_flight: { id: string; undisturbed: string }[];
  /** The simulated model's, by the hash of the messages that it was sent. */
  replies: Record<string, string>;
  /** By path. */
  responses: Record<string, JsonObject>;
  description: JsonObject;
  programFile: string;
  /** Writes D1 and the sessions' storage into a server's data folder. */
  restore(dataDir: string): void;
}

export const RELEASES: Release[] = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => readRelease(name));

function readRelease(commit: string): Release {
  const folder = join(import.meta.dirname, commit);
  const files = unzipSync(readFileSync(join(folder, "server.zip")));
  const json = (name: string) => JSON.parse(strFromU8(files[name] as Uint8Array));
  return {
    commit,
    ...json("record.json"),
    description: json("openapi.json"),
    programFile: join(folder, "program.json"),
    restore(dataDir) {
      for (const [name, bytes] of Object.entries(files).filter(([name]) => name.startsWith("state/"))) {
        const path = join(dataDir, name.slice("state/".length));
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, bytes);
      }
      restartClocks(dataDir);
    },
  };
}

/** The runs in flight would otherwise have passed their `max_seconds` long ago. */
function restartClocks(dataDir: string): void {
  for (const file of globSync(join(dataDir, "**/*Session/*.sqlite"))) {
    const storage = new DatabaseSync(file);
    if (storage.prepare("select 1 from sqlite_master where name = 'runs'").get()) {
      storage
        .prepare("update runs set spec = json_set(spec, '$.startedAt', ?) where finished_at is null")
        .run(Date.now());
    }
    storage.close();
  }
}
