import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse, stringify } from "smol-toml";
import { z } from "zod";
import { ROOT } from "../root.ts";

const path = z.string().transform((relative) => resolve(ROOT, relative));

/** wrangler reads paths from the folder of its configuration, so a copy elsewhere needs them in full. */
const movedConfigSchema = z.looseObject({
  main: path,
  d1_databases: z.tuple([z.looseObject({ migrations_dir: path })]),
  assets: z.looseObject({}),
  build: z.looseObject({ cwd: path.default(ROOT) }).optional(),
});

/** The text of wrangler.toml for one deployment, whose Worker and database share a name. */
export function deploymentConfig(name: string, consoleDir: string, databaseId?: string): string {
  const config = movedConfigSchema.parse(parse(readFileSync(join(ROOT, "wrangler.toml"), "utf8")));
  const database = { ...config.d1_databases[0], database_name: name, database_id: databaseId };
  return stringify({ ...config, name, assets: { ...config.assets, directory: consoleDir }, d1_databases: [database] });
}
