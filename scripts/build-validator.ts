import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const VALIDATOR_PATH = `${ROOT}src/engine/checkers/schema/validator.json`;

/** The JSON Schema validator as one script, which the sandbox can run. */
export function buildValidator(): { package: string; license: string; source: string } {
  const folder = `${ROOT}node_modules/@cfworker/json-schema`;
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const { outputFiles } = buildSync({
    stdin: { contents: `export { validate } from "${name}";`, resolveDir: ROOT },
    bundle: true,
    minify: true,
    globalName: "validator",
    write: false,
  });
  return { package: `${name}@${version}`, license, source: outputFiles[0]?.text ?? "" };
}

if (process.argv[1] === import.meta.filename)
  writeFileSync(VALIDATOR_PATH, `${JSON.stringify(buildValidator(), null, 2)}\n`);
