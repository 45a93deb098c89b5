import { expect, test } from "vitest";
import { verifyReceipt } from "../../cli/verify.ts";
import { Deployment } from "./deployment.ts";

const cairn = Deployment.shared();

test("steps with programs and quotations run inside workerd, and their receipts check in Node", async () => {
  const { api } = cairn;
  const solve = async (program: string, problem: unknown): Promise<unknown> => {
    const { body } = await api.post(`/v1/programs/${program}/versions`, { config: { cr: { mode: "steps" } } });
    const { body: run } = await api.post("/v1/runs", { program, version: body.version, strategy: "cr", problem });
    const receipt = (await api.get(`/v1/runs/${run.id}/receipt`)).body;
    expect(verifyReceipt(receipt)).toMatchObject({ faults: [], rechecked: ["s1"] });
    return run;
  };

  const counting = "How many of the numbers from 1 to 1000 are multiples of 4 or 6?";
  expect(await solve("math", counting)).toMatchObject({ answer: "333", verification: "checked" });

  const limits = Array.from({ length: 2_400 }, (_, index) => `The limit for item ${index} is ${7 * index} dollars.`);
  const policy = { id: "policy", text: limits.join("\n") };
  const text = "What is the limit for item 2000?";
  expect(await solve("general", { text, documents: [policy] })).toMatchObject({
    answer: "14000",
    verification: "judged",
    steps: [{ citations: [{ document_id: "policy", quote: limits[2_000] }] }],
  });

  const twice = [policy, policy].map(({ id }) => ({ id, text: "Words." }));
  const refused = await api.post("/v1/runs", { program: "general", problem: { text, documents: twice } });
  expect(refused).toMatchObject({
    status: 400,
    body: { error: { message: expect.stringContaining("Two documents") } },
  });
});
