// Usage: check-imports.ts [FOLDER]. Fails if an import within FOLDER (default: src/) goes up the layers.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findViolations } from "./import-rules.ts";

const FOR_TESTS = /\.test\.ts$|(^|\/)test-support(\.ts$|\/)/;

const folder = process.argv[2] ?? join(import.meta.dirname, "../src");
const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
  (path) => path.endsWith(".ts") && !path.endsWith(".d.ts") && !FOR_TESTS.test(path),
);
const violations = paths.flatMap((path) => findViolations(path, readFileSync(join(folder, path), "utf8")));

for (const violation of violations) console.error(violation);
console.log(`Checked the imports of ${paths.length} files. Violations: ${violations.length}.`);
process.exitCode = violations.length > 0 ? 1 : 0;
