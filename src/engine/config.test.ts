import { describe, expect, test } from "vitest";
import { configSchema } from "./config.ts";
import { TASK_NAMES } from "./tasks/index.ts";

describe.each(TASK_NAMES)("a version of %s", (task) => {
  const schema = configSchema(task);

  test("has its defaults filled in around what was given", () => {
    const defaults = schema.parse({});
    expect(defaults).toMatchObject({
      strategy: "auto",
      roles: {
        proposer: { temperature: task === "math" ? 0.4 : 0.8, model: null },
        verifier: { temperature: 0.1 },
        reporter: { temperature: 0.3 },
      },
      limits: { max_iterations: 25, max_calls: 80, max_tokens: 100_000, max_seconds: 600, max_cost_usd: null },
      call_timeout_seconds: 120,
      cr: { candidates: task === "math" ? 6 : 4, stuck_after: 4 },
    });
    expect(schema.parse({ roles: { cot: { temperature: 0, demos: [] } } })).toEqual({
      ...defaults,
      roles: { ...defaults.roles, cot: { ...defaults.roles.cot, temperature: 0, demos: [] } },
    });
  });

  test("once filled in and stored, parses to itself", () => {
    const stored = JSON.stringify(schema.parse({}));
    expect(JSON.stringify(schema.parse(JSON.parse(stored)))).toBe(stored);
  });

  test("shares nothing with the defaults of the next one", () => {
    for (const demo of schema.parse({}).roles.cot.demos) demo.input.problem = "changed";
    expect(JSON.stringify(schema.parse({}))).not.toContain("changed");
  });

  const stray = { stray: 1 };
  const withDemo = (demo: object): object => ({ roles: { direct: { demos: [demo] } } });
  test.each([
    stray,
    { roles: stray },
    { roles: { cot: stray } },
    { limits: stray },
    { cr: stray },
    { task: stray },
    withDemo({ input: { problem: "1 + 1" }, output: { answer: "2" }, ...stray }),
    withDemo({ input: { problem: "1 + 1", stray: "" }, output: { answer: "2" } }),
  ])("refuses the unknown field of %j by name", (config) => {
    expect(schema.safeParse(config).error?.issues[0]?.message).toContain("stray");
  });

  test.each([
    [{ strategy: "guess" }, "strategy"],
    [{ limits: { max_iterations: 0 } }, "limits.max_iterations"],
    [{ roles: { cot: { temperature: "1" } } }, "roles.cot.temperature"],
    [withDemo({ input: { problem: "1 + 1" }, output: {} }), "roles.direct.demos.0"],
  ])("refuses %j at its path", (config, path) => {
    expect(schema.safeParse(config).error?.issues[0]?.path.join(".")).toBe(path);
  });
});

test("a task's own settings are filled in", () => {
  expect(configSchema("game24").parse({}).task).toEqual({ lookahead: "exact", check: null });
});
