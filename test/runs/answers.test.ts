import { expect, test } from "vitest";
import { Deployment } from "./deployment.ts";

const deployment = Deployment.shared();
const newVersion = (task: object) => deployment.api.post("/v1/programs/general/versions", { config: { task } });

test.each([
  [{ check: "function check( {" }, "config.task.check"],
  [{ check: "const limit = 3;" }, "config.task.check"],
  [{ check: "for (;;);" }, "config.task.check"],
  [{ answer_schema: { $ref: "#" } }, "config.task.answer_schema"],
])("a version with %j is refused", async (task, param) => {
  expect(await newVersion(task)).toMatchObject({ status: 400, body: { error: { param } } });
});

test("a request with a broken schema is refused before any call", async () => {
  const problem = { text: "Why?", answer_schema: { properties: { why: { $ref: "other.json" } } } };
  expect(await deployment.api.post("/v1/runs", { problem })).toMatchObject({
    status: 400,
    body: { error: { param: "problem.answer_schema.properties.why.$ref" } },
  });
  expect(deployment.requests).toEqual([]);
});

test.each([
  [{ check: "() => { for (;;); }" }, "check_error"],
  [{ answer_schema: { pattern: "^(a+)+$" } }, "answer_schema_error"],
])("the runaway %j fails its run, and the server goes on", async (task, code) => {
  deployment.model = () => `Answer: ${"a".repeat(60)}!`;
  const { version } = (await newVersion(task)).body;
  const request = { problem: "Say a lot.", strategy: "direct" };
  expect(await deployment.solve({ ...request, version })).toMatchObject({ status: "failed", error: { code } });
  expect(await deployment.solve(request)).toMatchObject({ status: "completed", output: null });
});

test("the answer check grades JSON, by the fields that it is given", async () => {
  const claim = { kind: "answer", task: "general", answer: { ok: true, why: "a" }, expected: { ok: true, why: "b" } };
  const check = async (more: object) => (await deployment.api.post("/v1/checks", { ...claim, ...more })).body;
  expect(await check({})).toEqual({ verdict: "invalid", reason: "why: They choose different options." });
  expect(await check({ graded_fields: ["ok"] })).toMatchObject({ verdict: "valid" });
  expect(await check({ graded_fields: ["ok"], task: "math" })).toMatchObject({ error: { param: "graded_fields" } });
});
