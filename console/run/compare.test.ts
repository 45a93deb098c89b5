import { expect, test } from "vitest";
import type { Run } from "../../client/index.ts";
import { type InProcessOptions, runInProcess } from "../../test/support/engine.ts";
import { invalid, VALID } from "../../test/support/script.ts";
import { chain, modelWith, newVersion, PEARS, program } from "../../test/support/solutions.ts";
import { compare } from "./compare.ts";
import { advance, type Progress } from "./progress.ts";

async function progressOf(
  scripts: Parameters<typeof modelWith>[0],
  options: Partial<InProcessOptions> = {},
): Promise<Progress> {
  const run = await runInProcess({ problem: PEARS, config: newVersion(), model: modelWith(scripts), ...options });
  const start: Progress = { run: run.result as Run, entries: [], solutions: [] };
  return run.events.reduce((progress, event, id) => advance(progress, { ...event, id }), start);
}

/** For each step of each solution: `=2` where it agrees with solution 2, `/2` where it parts from it, `x` if rejected. */
function marksOf(progress: Progress): string[][] {
  return compare(progress).map(({ lines }) =>
    lines.map(({ entry, sharedWith, partsFrom }) =>
      [entry?.rejection ? "x" : "", ...sharedWith.map((n) => `=${n}`), ...partsFrom.map((n) => `/${n}`)].join(""),
    ),
  );
}

const DISPUTE = { chains: [chain(16), chain()], formal: [program()] };

test("solutions that agree never part", async () => {
  expect(marksOf(await progressOf({ chains: [chain()], formal: [program()] }))).toEqual([["=2", "=2"], []]);
});

test("each chain parts from every solution with another answer, at the first result which that one lacks", async () => {
  expect(marksOf(await progressOf(DISPUTE))).toEqual([["=2=3", "/2/3"], [], ["=1=2", "=2/1"]]);
});

test("a slip that a checker refuted is where its chain parts", async () => {
  const slip = "The crate holds 6 * 12 = 74 pears.\nSo 74 - 15 = 59 are good.\nAnswer: 59";
  const progress = await progressOf({ chains: [slip, chain()], formal: [program()] });
  expect(marksOf(progress)).toEqual([["x/2/3", "x"], [], ["=2/1", "=2"]]);
});

test("a draft with no working has no point at which to part", async () => {
  const progress = await progressOf({ chains: [chain()], formal: [program()] }, { draft: "56" });
  expect(marksOf(progress)).toEqual([[], [], ["=2", "=2"]]);
});

test("numbers in prose are not compared, and the Verifier's rulings stand beside the steps", async () => {
  const advice = (last: string): string =>
    `Pears keep for 3 weeks in the cold.\nAnswer: Keep the crate in a cool cellar, away from apples and onions. ${last}`;
  const chains = [advice("Wash all of them first, in warm water."), advice("Take out the bruised ones before you do.")];
  const verdicts = [invalid("Step 3: wet pears rot."), VALID];
  const progress = await progressOf({ chains, formal: ["None."], verdicts }, { problem: "How should I store pears?" });
  expect(marksOf(progress)).toEqual([["", "", "x"], [""]]);
});

test("a run from an earlier release, whose events hold no steps, still lists its solutions", async () => {
  const progress = await progressOf(DISPUTE);
  const solutions = progress.solutions.map(({ steps, reached, ...written }) => written);
  expect(compare({ ...progress, solutions })).toMatchObject(
    [false, true, true].map((agrees) => ({ agrees, lines: [] })),
  );
});
