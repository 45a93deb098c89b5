import { afterAll, expect, test } from "vitest";
import { sandbox } from "../../cli/sandbox.ts";
import { codeChecker } from "../../src/engine/checkers/sandbox/index.ts";
import { checkCases } from "../cases/checks.ts";
import { RUNAWAYS } from "../cases/runaways.ts";
import { startTestServer } from "../support/server.ts";

const server = await startTestServer();
afterAll(() => server.stop());
const { api } = await server.newTenant();
const check = async (source: string) => (await api.post("/v1/checks", { kind: "code", source })).body;

test.each(checkCases("code"))("$check.source is $verdict", async ({ check: { source }, verdict }) => {
  expect(verdict).toContain((await check(String(source))).verdict);
});

test.each(RUNAWAYS)("%s is unknown, and the server goes on", async (source) => {
  expect(await check(source)).toMatchObject({ verdict: "unknown" });
  expect(await check("console.log(6 * 7)")).toMatchObject({ verdict: "valid", output: "42" });
});

test.each([
  "let depth = 0; (function f() { if (++depth > 1000) console.log(depth); f() })()",
  "for (let i = 0; ; i++) if (i % 1e5 === 0) console.log(i, Math.random())",
])("workerd stops %s where Node does", async (source) => {
  const expected = codeChecker(sandbox).check({ source });
  expect(expected.output).toContain("\n");
  expect(await check(source)).toEqual(expected);
});
