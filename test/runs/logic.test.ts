import { expect, test } from "vitest";
import { verifyReceipt } from "../../cli/verify.ts";
import { logicProblems } from "../../evals/generators/index.ts";
import { Deployment } from "./deployment.ts";

const cairn = Deployment.shared();

test("logic runs and the checker's worst cases end inside workerd", async () => {
  const { api } = cairn;
  const solve = async (problem: unknown) => {
    const { body: run } = await api.post("/v1/runs", { program: "logic", strategy: "cr", problem });
    expect(verifyReceipt((await api.get(`/v1/runs/${run.id}/receipt`)).body).faults).toEqual([]);
    return run;
  };

  const formal = { premises_fol: ["Tall(ann)", "ann = boss"], conclusion_fol: "¬Tall(boss)" };
  expect(await solve(formal)).toMatchObject({
    answer: "False",
    verification: "proved",
    interpreted_as: formal,
    usage: { calls: 0 },
  });
  for (const { problem, expected } of logicProblems({ count: 1 })) {
    expect(await solve(problem)).toMatchObject({ answer: expected, verification: "checked", usage: { calls: 2 } });
  }

  const longest = `p${"⊕p".repeat(998)}`;
  expect(await solve({ premises_fol: ["p"], conclusion_fol: longest })).toMatchObject({ answer: "True" });
  const endless = { premises_fol: ["∀x ∀y (s(x) = s(y) → x = y)", "∀x s(x) ≠ zero"], conclusion_fol: "q" };
  expect(await solve(endless)).toMatchObject({ verification: "none", error: null });
});
