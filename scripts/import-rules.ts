import { isBuiltin } from "node:module";
import { posix } from "node:path";

/** The layers of src/, from the top. A file may import from its own layer and from those after it. */
const LAYERS = [
  "index.ts",
  "verifier-scoring/",
  "api/",
  "service/upkeep/",
  "service/deliveries/",
  "service/optimizations/",
  "service/evaluations/",
  "service/runs/",
  "service/rollouts/",
  "service/calibrations/",
  "service/sessions/",
  "service/traces/",
  "service/programs/",
  "service/datasets/",
  "service/webhooks/",
  "service/tenants/",
  "service/db/",
  "service/common/",
  "models/",
  "engine/*",
  "engine/receipts/",
  "engine/strategies/",
  "engine/tasks/",
  "engine/grading/",
  "engine/checkers/",
  "engine/documents/",
  "engine/prompting/",
  "engine/runtime/",
  "engine/domain/",
  "stats/",
  "lib/",
];
const FIRST_PORTABLE = LAYERS.indexOf("engine/*");
const PLATFORM_PACKAGE = /^(@?hono|@cloudflare|drizzle-orm|miniflare|wrangler)(\/|$)|^cloudflare:/;

// A bundler's list of imports would leave out those of types.
const IMPORT = /^(?:(?:import|export)\b[^"'`;=()]*?\bfrom|import)\s*["']([^"']+)["']|\bimport\(\s*["']([^"']+)["']/gm;

/** `folder/` holds all that is under it; `folder/*` only the files directly in it. -1 for none. */
function layerOf(path: string): number {
  return LAYERS.findIndex((layer) => {
    if (layer.endsWith("/*")) return `${posix.dirname(path)}/*` === layer;
    return layer.endsWith("/") ? path.startsWith(layer) : path === layer;
  });
}

function faultOf(path: string, layer: number, specifier: string): string | undefined {
  if (!specifier.startsWith(".")) {
    if (isBuiltin(specifier)) return "the Worker has no Node";
    return layer >= FIRST_PORTABLE && PLATFORM_PACKAGE.test(specifier)
      ? `${LAYERS[layer]} must run anywhere`
      : undefined;
  }
  const target = layerOf(posix.join(posix.dirname(path), specifier));
  if (target < 0) return "that is in no layer of src/";
  return target < layer ? `${LAYERS[target]} is above ${LAYERS[layer]}` : undefined;
}

/** What a file, named by its path within src/, does against the direction of imports. */
export function findViolations(path: string, source: string): string[] {
  const layer = layerOf(path);
  if (layer < 0) return [`src/${path} is in no layer. Move it, or add its layer to scripts/import-rules.ts.`];
  return [...source.matchAll(IMPORT)].flatMap(([, declared, dynamic]) => {
    const specifier = declared ?? dynamic ?? "";
    const fault = faultOf(path, layer, specifier);
    return fault ? [`src/${path} imports ${specifier}, but ${fault}.`] : [];
  });
}
