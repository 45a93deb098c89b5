// Builds the console where wrangler.toml looks for it. Wrangler runs this before a deploy.
import { join } from "node:path";
import { ROOT } from "../root.ts";
import { buildConsole } from "./console.ts";
import { readWranglerConfig } from "./wrangler-config.ts";

await buildConsole(join(ROOT, readWranglerConfig().assets.directory));
