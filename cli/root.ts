import { dirname, extname } from "node:path";

/** The folder with wrangler.toml and the sources: the checkout, or `dist` in an installed package. */
export const ROOT = dirname(import.meta.dirname);

/** Of the modules that are running. An installed package runs built ones, as Node strips no types in node_modules. */
export const MODULE_EXTENSION = extname(import.meta.filename);
export const IS_INSTALLED = MODULE_EXTENSION === ".js";

/** How this user runs the command. `--no` keeps npx from fetching another package of that name. */
export const CAIRN_COMMAND = IS_INSTALLED ? "npx --no -- cairn" : "npm run -s cairn --";

/** How this user starts a server. */
export const SERVE_COMMAND = IS_INSTALLED ? "cairn serve" : "npm start";
export const SIMULATE_COMMAND = IS_INSTALLED ? "cairn serve --simulate" : "npm start -- --simulate";
