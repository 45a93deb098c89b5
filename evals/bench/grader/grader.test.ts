import { expect, it } from "vitest";
import { scriptedModel } from "../../../test/support/engine.ts";
import { agreementsOf, type Tried, tryPair } from "./measure.ts";
import { pairsOf } from "./pairs.ts";

it("has 40 pairs, half of them right, and tunes on other questions", () => {
  const counts = Map.groupBy(pairsOf("test"), ({ kind }) => kind);
  expect([...counts].map(([kind, pairs]) => `${pairs.length} ${kind}`)).toEqual([
    "20 right",
    "15 near miss",
    "5 far miss",
  ]);
  const all = [...pairsOf("test"), ...pairsOf("train")];
  expect([new Set(all.map(({ problem }) => problem)).size, new Set(all.map(({ answer }) => answer)).size]).toEqual([
    30, 60,
  ]);
});

it("counts a missing verdict apart, and shows that code overrules no known verdict", async () => {
  const tried: Tried[] = [];
  for (const [index, pair] of [...pairsOf("test"), ...pairsOf("train")].entries()) {
    tried.push(await tryPair(scriptedModel([index === 0 ? "Hard to say." : "Verdict: correct"]), pair));
  }
  expect(agreementsOf(tried)).toMatchObject({
    model: { pairs: 60, agreed: 29, disagreed: 30, errors: 1 },
    model_on_far_misses: { agreed: 0 },
  });
  const overruled = tried.filter(
    (each) => each.code_goes_first && (each.with_grader === "correct") !== (each.kind === "right"),
  );
  expect(overruled).toEqual([]);
});
