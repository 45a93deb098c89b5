import { expect, it } from "vitest";
import { memoryJournal, runInProcess, simulatedModel } from "../support/engine.ts";
import { Crash } from "../support/faults.ts";
import { Deployment, until } from "./deployment.ts";
import { engineEventsOf } from "./events.ts";
import { after, PUZZLE, simulated } from "./models.ts";

const cairn = new Deployment();
const logged = (event: string): number => cairn.server.logs.filter((line) => line.includes(`"${event}"`)).length;

it("resumes a run whose storage fails for a while, and fails one whose storage goes on failing", async () => {
  const undisturbed = await cairn.solve(PUZZLE);
  cairn.requests.length = 0;
  cairn.model = after(0);
  const [passing, lasting] = [await cairn.begin(PUZZLE), await cairn.begin(PUZZLE)];
  await until(() => cairn.requests.length === 2);
  await cairn.restart(() => {
    cairn.model = simulated();
    cairn.onSessionFiles("runs", (storage) => {
      const fault = "begin select raise(abort, 'overloaded'); end";
      // One fault meets the run's next two starts. The other has already met four, which spares the test their waits.
      storage.exec(`create trigger passing before insert on journal
          when new.event_id is not null and (select progress <= 2 and fruitless_starts < 3 from runs) ${fault};
        create trigger lasting before insert on journal when (select id = '${lasting.id}' from runs) ${fault};
        update runs set fruitless_starts = 4, progress = (select total(json_array_length(entries)) - 1 from journal) where id = '${lasting.id}'`);
    });
  });

  const { answer, steps, usage } = undisturbed;
  // The restart lost one call, and both of the rows that failed held a reply.
  const calls = usage.calls + 3;
  expect(await cairn.finished(passing)).toMatchObject({ status: "completed", answer, steps, usage: { calls } });
  expect(await engineEventsOf(cairn.api, passing)).toEqual(await engineEventsOf(cairn.api, undisturbed));
  expect(await cairn.finished(lasting)).toMatchObject({ error: { code: "internal_error" }, usage: { calls: 1 } });
  expect([logged("run.delayed"), logged("run.crashed")]).toEqual([2, 1]);
});

it("resumes to the same answer after any one write has failed, even among calls that go out together", async () => {
  const run = { task: "math", strategy: "cot-sc", problem: "Factor 12 into primes." } as const;
  const { result, entries } = await runInProcess({ ...run, model: simulatedModel() });
  expect(result.usage.calls).toBeGreaterThan(1);
  for (const failing of entries.keys()) {
    const journal = memoryJournal();
    let writes = 0;
    const append: typeof journal.append = (entry) => {
      if (writes++ === failing) throw new Crash();
      journal.append(entry);
    };
    const start = () => runInProcess({ ...run, model: simulatedModel(), journal: { ...journal, append } });
    await expect(start()).rejects.toThrow(Crash);
    expect((await start()).result).toMatchObject({ status: "completed", answer: result.answer });
  }
});

it("is not healthy while any table, or a column, is missing", async () => {
  const health = async (): Promise<number> => (await cairn.api.get("/health")).status;
  const own = "type = 'table' and name not glob '_cf_*' and name not glob 'sqlite_*' and name != 'd1_migrations'";
  const tables = (await cairn.server.db.prepare(`select name from sqlite_master where ${own}`).raw()).flat();
  expect(tables).toContain("tenants");
  for (const table of tables) {
    await cairn.sql(`alter table ${table} rename to hidden`);
    expect([table, await health()]).toEqual([table, 503]);
    await cairn.sql(`alter table hidden rename to ${table}`);
  }
  await cairn.sql("alter table staged_items rename column dataset_id to hidden");
  expect(await health()).toBe(503);
  await cairn.sql("alter table staged_items rename column hidden to dataset_id");
  expect(await health()).toBe(200);
});
