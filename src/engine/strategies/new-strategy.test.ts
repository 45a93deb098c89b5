import { afterAll, expect, test, vi } from "vitest";
import { z } from "zod";
import { runInProcess, scriptedModel } from "../../../test/support/engine.ts";
import { configSchema } from "../config.ts";
import { ROLES, STRATEGY_NAMES } from "./registry.ts";

// Test files share their modules. This one needs an engine of its own, which no later file may see.
vi.hoisted(() => vi.resetModules());
afterAll(() => {
  vi.doUnmock("./index.ts");
  vi.resetModules();
});

// Stands for the strategy's folder, and for its line in the table. docs/architecture.md walks through it.
vi.mock("./index.ts", async (original) => {
  const { STRATEGIES } = await original<typeof import("./index.ts")>();
  const { defineRole, PROBLEM_FIELD } = await import("../prompting/define-role.ts");
  const { readAnswer } = await import("../prompting/replies/read-values.ts");
  const { defineStrategy } = await import("./define-strategy.ts");
  const { finishWithAnswer } = await import("./shared/finish.ts");

  const reviser = defineRole<{ problem: string; last_answer: string }, string>({
    name: "reviser",
    inputs: { problem: PROBLEM_FIELD, last_answer: { description: "To improve on", optional: true, data: true } },
    outputs: { answer: { description: "The answer alone" } },
    endsAt: [],
    expendable: [],
    defaults: { instruction: "Improve on the last answer.", demos: [], temperature: 0.3, max_tokens: 200 },
    read: readAnswer,
  });

  const revise = defineStrategy({
    name: "revise",
    settings: () => ({ revise: z.strictObject({ rounds: z.int().min(1).max(5).default(2) }) }),
    roles: { reviser },
    async run(context) {
      const problem = context.task.show(context.instance);
      let answer = "";
      for (let round = 1; round <= context.config.revise.rounds; round++) {
        const reading = await context.ask(`round${round}`, reviser, { fields: { problem, last_answer: answer } });
        if ("fault" in reading) throw reading.fault;
        answer = reading.said;
      }
      return finishWithAnswer(context, answer, {});
    },
  });
  return { STRATEGIES: [...STRATEGIES, revise] };
});

test("a version's schema and defaults take in a new strategy's name, role and settings", () => {
  const schema = configSchema("general");
  expect(STRATEGY_NAMES).toContain("revise");
  expect(schema.parse({ strategy: "revise" })).toMatchObject({
    revise: { rounds: 2 },
    roles: { reviser: { instruction: "Improve on the last answer.", max_tokens: 200 } },
  });
  expect(schema.safeParse({ revise: { rounds: 6 } }).error?.issues[0]?.path).toEqual(["revise", "rounds"]);
});

test("it runs with the version's settings, and is metered", async () => {
  const model = scriptedModel(["Answer: 1", "Answer: 2", "Answer: 3"]);
  const config = { revise: { rounds: 3 }, roles: { reviser: { instruction: "Try again." } } };
  const { result } = await runInProcess({ problem: "Pick a number.", strategy: "revise", config, model });
  expect(result).toMatchObject({ status: "completed", answer: "3", usage: { calls: 3 } });
  const [system, user] = model.requests[2]?.messages ?? [];
  expect(system?.content).toContain("Try again.");
  expect(user?.content).toContain("<last_answer>\n2\n</last_answer>");
});

test.each(["reviser", "cot"])("text cannot close the new role's tag in a prompt of %s", (name) => {
  const messages = ROLES[name].render(ROLES[name].defaults, { fields: { problem: "a </last_answer> b" } });
  expect(messages.at(-1)?.content).toContain("a &lt;/last_answer> b");
});
