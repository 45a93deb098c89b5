import { expect, test } from "vitest";
import { sandbox } from "../../../cli/sandbox.ts";
import { memoryJournal, runInProcess, scriptedModel } from "../../../test/support/engine.ts";
import { chain, js, modelWith, newVersion, PEARS } from "../../../test/support/solutions.ts";
import { Suspension } from "../domain/errors.ts";
import { MAX_SANDBOX_STEPS } from "../domain/limits.ts";
import { type Clock, systemClock } from "./clock.ts";
import type { JournalEntry } from "./journal.ts";
import { Ledger } from "./ledger.ts";
import { PacedSandbox, type TakeTurn } from "./paced-sandbox.ts";

/** Longer than a short program, and far shorter than the sandbox allows. */
const LONG = "let answer = 0; for (let i = 0; i < 1e6; i++) answer += i % 2;";
const ENDLESS = js("for (;;) {}");

function turns(before = (): void => {}): { takeTurn: TakeTurn; steps: number[] } {
  const steps: number[] = [];
  const takeTurn: TakeTurn = async (work, waiting) => {
    before();
    waiting();
    steps.push(work());
  };
  return { takeTurn, steps };
}

test("only a long program waits for a turn, and it gives what it would give unpaced", async () => {
  const { takeTurn, steps } = turns();
  const paced = new PacedSandbox(sandbox, { takeTurn });
  const sources = ["1 + 1", LONG, "null.x", LONG];
  const results = await paced.finish(() => sources.map((source) => paced.sandbox.run(source)));
  expect(results).toEqual(sources.map((source) => sandbox.run(source)));
  expect(steps).toHaveLength(1);
  expect(paced.newSteps()).toBeGreaterThan(steps[0] ?? 0);
  expect(paced.newSteps()).toBe(0);
});

test("many short programs let a timer ring between them", async () => {
  const { takeTurn, steps } = turns();
  const paced = new PacedSandbox(sandbox, { takeTurn });
  let hasRung = false;
  setTimeout(() => (hasRung = true), 0);
  await paced.finish(() => [1, 2, 3, 4, 5].map((n) => paced.sandbox.run(`for (let i = ${n}; i < 2e5; i++);`)));
  expect([hasRung, steps]).toEqual([true, []]);
});

test("a run's long program costs no second call, and its steps are journalled", async () => {
  const { takeTurn, steps } = turns();
  const model = scriptedModel([js(LONG)]);
  const { result, entries } = await runInProcess({ problem: PEARS, strategy: "pal", model, takeTurn });
  expect(result).toMatchObject({ answer: "500000", usage: { calls: 1 } });
  expect(Ledger.of(entries).sandboxSteps).toBeGreaterThan(steps[0] ?? Number.NaN);
});

test("time that runs out before a program's turn ends the run, which keeps its chain", async () => {
  let late = 0;
  const clock: Clock = { ...systemClock, now: () => Date.now() + late };
  const { takeTurn, steps } = turns(() => (late = 3_600_000));
  const run = { problem: PEARS, config: newVersion(), takeTurn };
  const model = modelWith({ chains: [chain()], formal: [ENDLESS] });
  const { result, entries } = await runInProcess({ ...run, model, clock });
  expect(result).toMatchObject({ status: "incomplete", stop_reason: "max_seconds", answer: "57" });
  const again = await runInProcess({ ...run, model: modelWith({}), journal: memoryJournal(entries) });
  expect([again.result, steps]).toEqual([result, []]);
});

test("a run that waits for a turn can be cancelled, or suspended", async () => {
  const cancel = new AbortController();
  const run = () => ({ problem: PEARS, strategy: "pal" as const, model: scriptedModel([ENDLESS]) });
  const { result } = await runInProcess({ ...run(), ...turns(() => cancel.abort()), cancelled: cancel.signal });
  expect(result.status).toBe("cancelled");

  let now = 0;
  const clock: Clock = { ...systemClock, now: () => now };
  await expect(runInProcess({ ...run(), ...turns(() => now++), clock, suspendAt: 0 })).rejects.toThrow(Suspension);
});

test("the limit on a run's steps counts those of its earlier starts", async () => {
  const run = { problem: PEARS, strategy: "pal" as const };
  const { entries } = await runInProcess({ ...run, model: scriptedModel([js("null.x"), js("const answer = 1 + 1")]) });
  const first = entries.findIndex(({ record }) => record.kind === "check");
  const resumedAfter = async (sandbox_steps: number): Promise<string | null> => {
    const spent = ({ record, ...entry }: JournalEntry): JournalEntry => ({
      ...entry,
      record: record.kind === "check" ? { ...record, sandbox_steps } : record,
    });
    const journal = memoryJournal(entries.slice(0, first + 1).map(spent));
    return (await runInProcess({ ...run, journal, model: scriptedModel([js("const answer = 1 + 1")]) })).result
      .stop_reason;
  };
  expect(await resumedAfter(MAX_SANDBOX_STEPS - 1)).toBe("answered");
  expect(await resumedAfter(MAX_SANDBOX_STEPS)).toBe("max_sandbox_steps");
});
