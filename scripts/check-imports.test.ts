import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../cli/process/test-support.ts";
import { findViolations } from "./import-rules.ts";

test.each([
  ["engine/runtime/a.ts", 'import { b } from "../prompting/b.ts";', "engine/prompting/ is above engine/runtime/"],
  ["engine/tasks/x/a.ts", 'import type {\n  B,\n  C,\n} from "../../run.ts";', "engine/* is above"],
  ["models/a.ts", 'export * from "../service/db/b.ts";', "service/db/ is above models/"],
  ["service/tenants/a.ts", 'const b = await import("../runs/b.ts");', "service/runs/ is above"],
  ["service/runs/a.ts", 'import "../../api/b.ts";', "api/ is above"],
  ["engine/run.ts", 'import { Hono } from "hono/tiny";', "must run anywhere"],
  ["stats/a.ts", 'import { env } from "cloudflare:workers";', "must run anywhere"],
  ["api/a.ts", 'import { readFile } from "node:fs";', "no Node"],
  ["api/a.ts", 'import { b } from "../../evals/b.ts";', "in no layer"],
  ["service/new/a.ts", "", "in no layer"],
])("%s may not have %j", (path, source, fault) => {
  expect(findViolations(path, source)).toEqual([expect.stringContaining(fault)]);
});

test.each([
  ["index.ts", 'export { Session } from "./service/sessions/session.ts";'],
  ["api/a.ts", 'import { Hono } from "hono";\nimport { b } from "../engine/domain/b.ts";'],
  ["engine/tasks/x/a.ts", 'import { z } from "zod";\nimport { b } from "../b.ts";'],
  ["engine/domain/a.ts", '// import { b } from "../run.ts";\nexport const words = `taken from "../run.ts"`;'],
])("%s may have %j", (path, source) => {
  expect(findViolations(path, source)).toEqual([]);
});

test("the script fails on an upward import, but not on a test's", () => {
  const folder = temporaryFolder();
  const check = () =>
    spawnSync(process.execPath, [join(import.meta.dirname, "check-imports.ts"), folder], { encoding: "utf8" });
  writeFiles(folder, { "stats/a.test.ts": 'import "../api/b.ts";', "api/b.ts": 'import "../stats/a.ts";' });
  expect(check().status).toBe(0);
  writeFiles(folder, { "stats/a.ts": 'import "../api/b.ts";' });
  expect(check()).toMatchObject({ status: 1, stderr: expect.stringContaining("src/stats/a.ts imports ../api/b.ts") });
});
