import { describe, expect, it } from "vitest";
import { codeProblems, logicProblems, wordProblems } from "../../evals/generators/index.ts";
import {
  type InProcessRun,
  memoryJournal,
  pastRun,
  runInProcess,
  sessionWith,
  simulatedModel,
} from "../../test/support/engine.ts";
import { Crash, crashingAfter, withShuffledReplies } from "../../test/support/faults.ts";
import { Random } from "../lib/random.ts";
import { Suspension } from "./domain/errors.ts";
import { systemClock } from "./runtime/clock.ts";
import type { JournalEntry } from "./runtime/journal.ts";
import { STRATEGY_NAMES } from "./strategies/registry.ts";

const SETTINGS = { errorRate: 0.3, verdictErrorRate: 0.1, untidyRate: 0.3 };
const STORY = wordProblems({ count: 1, level: "medium" })[0]?.problem;
const PUZZLE = { task: "game24", problem: "4 7 8 8" } as const;
const IN_WAVES = { ...PUZZLE, config: { task: { lookahead: "model" } } };
const LOGIC = { task: "logic", problem: logicProblems({ count: 1, level: "medium" })[0]?.problem } as const;
const LCM = "What is the least common multiple of 12 and 18?";
const FACTORED = await pastRun({ problem: "Factor 12 into primes.", model: simulatedModel() });
const CASES = Object.entries({
  "a logic problem": LOGIC,
  "a logic problem that is not translated": { ...LOGIC, config: { roles: { translator: { max_tokens: 5 } } } },
  "a code problem": { task: "code", problem: codeProblems({ count: 1, level: "medium" })[0]?.problem } as const,
  "a problem that lacks an amount": { problem: STORY?.replace(/(day 1, \D+)\d+/, "$1some") },
  "a puzzle": PUZZLE,
  "a puzzle with waves of Verifiers": IN_WAVES,
  "a word problem": { problem: STORY },
  "branches with two Verifiers": {
    problem: LCM,
    config: { cr: { branches: 2, verifiers: [{}, { instruction: "Doubt." }] } },
  },
  "branches of which one is proved": {
    ...IN_WAVES,
    config: { ...IN_WAVES.config, cr: { branches: 2 } },
    problem: "4 6 1",
  },
  "hint rounds": { problem: FACTORED.problem, config: { min_verification: "judged", cr: { hint_rounds: 2 } } },
  "a follow-up in branches": {
    problem: LCM,
    earlierRuns: [FACTORED],
    config: { min_verification: "judged", cr: { branches: 2 } },
  },
  "a word problem at its cap": { problem: STORY, limits: { max_iterations: 1 } },
});

const count = (entries: JournalEntry[], kind: string): number =>
  entries.filter(({ record }) => record.kind === kind).length;

/** All but what a lost call adds to the bill. */
function substance({ events, result: { usage, ...result } }: InProcessRun): object {
  return { events, result, iterations: usage.iterations, states: usage.states_visited };
}

describe.each(STRATEGY_NAMES)("%s", (strategy) => {
  it.each(CASES)(
    "ends the same on %s, after a crash at any write, whatever order replies come in",
    async (_, given) => {
      const whole = await runInProcess({ ...given, strategy, model: simulatedModel(SETTINGS) });
      for (let writes = 0; writes < whole.entries.length; writes++) {
        const journal = memoryJournal();
        const model = withShuffledReplies(simulatedModel(SETTINGS), new Random(writes));
        const options = { ...given, strategy, model };
        await expect(runInProcess({ ...options, journal: crashingAfter(writes, journal) })).rejects.toThrow(Crash);
        const inFlight = count(journal.entries(), "attempt") - count(journal.entries(), "result");

        const resumed = await runInProcess({ ...options, journal });
        expect(substance(resumed)).toEqual(substance(whole));
        expect(model.requests).toHaveLength(whole.result.usage.calls + inFlight);
        expect(resumed.result.usage).toMatchObject({ calls: model.requests.length, estimated: inFlight > 0 });
      }
    },
  );

  it.each(CASES)("ends the same on %s when it is suspended before every call", async (_, given) => {
    const whole = await runInProcess({ ...given, strategy, model: simulatedModel(SETTINGS) });
    const model = simulatedModel(SETTINGS);
    const clock = { ...systemClock, now: () => model.requests.length };
    const options = { ...given, strategy, model, clock, journal: memoryJournal(), startedAt: 0 };
    for (let start = 1; start < whole.result.usage.calls; start++) {
      await expect(runInProcess({ ...options, suspendAt: clock.now() })).rejects.toThrow(Suspension);
    }
    const { result, events } = await runInProcess({ ...options, suspendAt: clock.now() });
    expect({ result, events }).toEqual({ result: whole.result, events: whole.events });
  });

  it.each([2, 3, 80])("gives a finished run back with no call and no write, under max_calls %i", async (max_calls) => {
    const options = { ...IN_WAVES, strategy, limits: { max_calls } };
    const whole = await runInProcess({ ...options, model: simulatedModel(SETTINGS) });
    const model = simulatedModel();
    expect(await runInProcess({ ...options, model, journal: memoryJournal(whole.entries) })).toEqual(whole);
    expect(model.requests).toEqual([]);
  });
});

describe("after a deploy", () => {
  async function resume(change: object, edit = (entry: JournalEntry): JournalEntry => entry) {
    const whole = await runInProcess({ problem: STORY, model: simulatedModel() });
    const model = simulatedModel();
    const journal = memoryJournal(whole.entries.slice(0, -1).map(edit));
    const { result } = await runInProcess({ problem: STORY, model, journal, ...change });
    expect(model.requests).toEqual([]);
    expect(result.steps).toEqual(whole.result.steps);
    expect(result.steps).not.toEqual([]);
    return result;
  }
  const CHANGED = { status: "failed", answer: null, error: { code: "engine_changed" } };

  it.each([
    { problem: `${STORY} Think hard.` },
    { strategy: "cot" },
    { config: { cr: { candidates: 1 } } },
    { earlierRuns: sessionWith(3) },
  ])("a run that asks something else fails and keeps its steps: %j", async (change) => {
    expect(await resume(change)).toMatchObject(CHANGED);
  });

  it("a run that reads a recorded verdict differently fails and keeps its steps", async () => {
    const reply = { text: "Verdict: invalid", reasoning: null, truncated: false };
    const result = await resume({}, (entry) =>
      entry.key.endsWith("verify#1:result")
        ? ({ ...entry, record: { ...entry.record, reply } } as JournalEntry)
        : entry,
    );
    expect(result).toMatchObject(CHANGED);
  });

  it("a run whose prompts are only worded differently goes on", async () => {
    const result = await resume({ config: { roles: { proposer: { instruction: "Other words." } } } });
    expect(result).toMatchObject({ status: "completed", verification: "checked" });
  });
});
