import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const LIBRARIES_PATH = `${ROOT}src/engine/checkers/sandbox/guest/libraries.json`;

interface Library {
  package: string;
  license: string;
  /** A script that declares `library`. */
  source: string;
}

function bundle(name: string, exports: string): Library {
  const { version, license } = JSON.parse(readFileSync(`${ROOT}node_modules/${name}/package.json`, "utf8"));
  const { outputFiles } = buildSync({
    stdin: { contents: `export { ${exports} } from "${name}";`, resolveDir: ROOT },
    bundle: true,
    minify: true,
    globalName: "library",
    write: false,
  });
  return { package: `${name}@${version}`, license, source: outputFiles[0]?.text ?? "" };
}

/** The libraries that run inside the sandbox, each as one script. */
export function buildLibraries(): Record<string, Library> {
  return {
    validator: bundle("@cfworker/json-schema", "validate"),
    decimal: bundle("big.js", "Big"),
    dates: bundle("date-fns", "addDays, addMonths, addYears, differenceInCalendarDays, isExists, lightFormat"),
  };
}

if (process.argv[1] === import.meta.filename)
  writeFileSync(LIBRARIES_PATH, `${JSON.stringify(buildLibraries(), null, 2)}\n`);
