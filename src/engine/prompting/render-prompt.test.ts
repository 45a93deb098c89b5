import { expect, test } from "vitest";
import { passagesOf } from "../documents/passages.ts";
import type { RoleInput } from "../domain/role.ts";
import type { RoleConfig } from "../domain/version.ts";
import { rendererFor } from "./render-prompt.ts";

const SHAPE = {
  inputs: { problem: { description: "What to solve" } },
  outputs: { lines: { description: "The solution", list: true as const } },
  forDocuments: { rules: "Quote them.", demo: { input: { problem: "Where?" }, output: { lines: "There." } } },
};
const DEMO = { input: { problem: "Who?" }, output: { lines: "Ida.\nJo." } };
const CONFIG: RoleConfig = { instruction: "Solve it.", demos: [DEMO], model: null, temperature: 0, max_tokens: 9 };

test("a prompt does not depend on what was rendered before it", () => {
  const configs: Partial<RoleConfig>[] = [
    {},
    { instruction: "Guess." },
    { demos: [] },
    { demos: [{ ...DEMO, output: { lines: "Kim." } }] },
    { demos: [{ ...DEMO, input: { problem: "Who?", documents: '<document id="a">\nIda did.\n</document>' } }] },
  ];
  const inputs: RoleInput[] = [
    { fields: { problem: "One?" } },
    { fields: { problem: "Two?" } },
    { fields: { problem: "One?", hints: ["3"] } },
    { fields: { problem: "One?" }, replySchema: { type: "object" } },
    { fields: { problem: "One?" }, passages: passagesOf([{ id: "b", text: "It is 3." }]) },
  ];
  const render = rendererFor(SHAPE);
  for (const config of configs.map((changes) => ({ ...CONFIG, ...changes }))) {
    for (const input of inputs) expect(render(config, input)).toEqual(rendererFor(SHAPE)(config, input));
  }
});
