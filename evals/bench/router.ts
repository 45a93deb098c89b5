import { configSchema } from "../../src/engine/config.ts";
import type { Stage } from "../../src/engine/domain/route.ts";
import type { RunResult } from "../../src/engine/result.ts";
import { type CheapAttempt, decide, type Policy } from "../../src/engine/strategies/auto/decide.ts";
import type { StrategyName } from "../../src/engine/strategies/registry.ts";
import { runInProcess, simulatedModel } from "../../test/support/engine.ts";
import { MIX_SEEDS, MIX_SIMULATOR, MIX_SIZE, mixOfProblems } from "./router-mix.ts";

const TARGET = { pointsLost: 2, shareOfPerfectSaving: 0.7 };
const GRID = Array.from({ length: 21 }, (_, index) => index / 20);

type Thresholds = Policy["router"];
type Trial = RunResult & Score;
type Item = Record<Stage | "auto", Trial>;

interface Score {
  correct: boolean;
  tokens: number;
}

/** The tokens are the mean for a problem. */
export interface Arm {
  accuracy: number;
  tokens: number;
}

export interface RoutedArm extends Arm {
  pointsLost: number;
  /** Of the tokens that the perfect router saves on always-`cr`. */
  shareOfPerfectSaving: number;
  meetsTarget: boolean;
}

export interface RouterReport {
  items: number;
  cot: Arm;
  cr: Arm;
  /** Uses `cot` exactly where it is right, and `cr` alone elsewhere. */
  perfect: Arm;
  auto: RoutedArm & { paths: Record<string, number> };
  /** `auto` as replayed from the other strategies' runs, which shows how far a replay can be trusted. */
  replayed: RoutedArm;
  /** Replayed with the thresholds that, on other problems, spent least and lost no more than the target allows. */
  fitted: RoutedArm & Thresholds;
}

/** `auto` against always-`cr` on the simulated mix. */
export async function benchRouter(count = MIX_SIZE): Promise<RouterReport> {
  const items = await runAll(count, MIX_SEEDS.reported);
  const thresholds = fit(await runAll(count, MIX_SEEDS.fitted));
  const paths: Record<string, number> = {};
  for (const path of items.map(({ auto }) => auto.route?.path.join(" > ") ?? "")) paths[path] = (paths[path] ?? 0) + 1;
  const { router } = configSchema("general").parse({});
  return {
    items: count,
    cot: armOf(items, ({ cot }) => cot),
    cr: armOf(items, ({ cr }) => cr),
    perfect: armOf(items, perfectly),
    auto: { ...compare(items, ({ auto }) => auto), paths },
    replayed: compare(items, (item) => replay(item, router)),
    fitted: { ...compare(items, (item) => replay(item, thresholds)), ...thresholds },
  };
}

async function runAll(count: number, seed: number): Promise<Item[]> {
  const items: Item[] = [];
  for (const { problem, expected } of mixOfProblems(count, seed)) {
    const run = async (strategy: StrategyName): Promise<Trial> => {
      const { result } = await runInProcess({ problem, strategy, model: simulatedModel({ ...MIX_SIMULATOR, seed }) });
      const { input_tokens, output_tokens } = result.usage;
      return { ...result, correct: result.answer === expected, tokens: input_tokens + output_tokens };
    };
    items.push({ cot: await run("cot"), pal: await run("pal"), cr: await run("cr"), auto: await run("auto") });
  }
  return items;
}

function perfectly({ cot, cr }: Item): Score {
  return cot.correct ? cot : cr;
}

function replay(item: Item, router: Thresholds): Score {
  const cheap = [item.cot, item.pal];
  const attempts = cheap.map(
    ({ answer, verification }): CheapAttempt => ({
      ended: answer === null ? "unanswered" : "answered",
      verification,
      agrees: answer === item.cot.answer,
    }),
  );
  const situation = { difficulty: item.auto.route?.difficulty ?? 1, headStart: null, secondOpinion: "pal" } as const;
  const { path, next } = decide(situation, { router, min_verification: "none" }, attempts);
  const { correct } = (typeof next === "number" && cheap[next]) || item.cr;
  return { correct, tokens: path.reduce((sum, stage) => sum + item[stage].tokens, 0) };
}

function fit(items: readonly Item[]): Thresholds {
  let best = { easy_below: 0, hard_above: 0, tokens: Number.POSITIVE_INFINITY };
  for (const hard_above of GRID) {
    for (const easy_below of GRID.filter((each) => each <= hard_above)) {
      const { pointsLost, tokens } = compare(items, (item) => replay(item, { easy_below, hard_above }));
      if (pointsLost <= TARGET.pointsLost && tokens < best.tokens) best = { easy_below, hard_above, tokens };
    }
  }
  return { easy_below: best.easy_below, hard_above: best.hard_above };
}

function compare(items: readonly Item[], score: (item: Item) => Score): RoutedArm {
  const [arm, always] = [armOf(items, score), armOf(items, ({ cr }) => cr)];
  const pointsLost = Number((100 * (always.accuracy - arm.accuracy)).toFixed(6));
  const shareOfPerfectSaving = (always.tokens - arm.tokens) / (always.tokens - armOf(items, perfectly).tokens);
  const meetsTarget = pointsLost <= TARGET.pointsLost && shareOfPerfectSaving >= TARGET.shareOfPerfectSaving;
  return { ...arm, pointsLost, shareOfPerfectSaving, meetsTarget };
}

function armOf(items: readonly Item[], score: (item: Item) => Score): Arm {
  const scores = items.map(score);
  return {
    accuracy: scores.filter(({ correct }) => correct).length / items.length,
    tokens: scores.reduce((sum, { tokens }) => sum + tokens, 0) / items.length,
  };
}
