// Builds the console where wrangler.toml, or the copy that `cairn deploy` makes, looks for it. Wrangler runs this.
import { join } from "node:path";
import { ROOT } from "../root.ts";
import { buildConsole } from "./console.ts";
import { readWranglerConfig } from "./wrangler-config.ts";

await buildConsole(process.env.CAIRN_DEPLOY_CONSOLE_DIR || join(ROOT, readWranglerConfig().assets.directory));
