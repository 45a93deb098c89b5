import { expect, it } from "vitest";
import { Deployment, until } from "../runs/deployment.ts";
import { NEVER } from "../runs/models.ts";
import { ended, needsReasoning, numbered, start } from "./support.ts";

const cairn = new Deployment();

/** Starts an evaluation of `items`, and waits until both of its runs hang, after `calls` have been answered. */
async function stalled(items: number, calls: number): Promise<string> {
  cairn.model = (sent) => (sent.index < calls ? needsReasoning(sent) : NEVER);
  const path = await start(cairn, numbered(items));
  await until(() => cairn.requests.length === calls + 2);
  cairn.model = needsReasoning;
  return path;
}

it("counts each item once after a kill, whatever became of the dataset and the live version", async () => {
  const path = await stalled(36, 9);
  await cairn.api.delete("/v1/datasets/set");
  await cairn.api.post("/v1/programs/general/versions", { config: {} });
  await cairn.api.put("/v1/programs/general/live", { version: 2 });
  await cairn.restart();
  await until(() => cairn.requests.length > 25);
  await cairn.restart();
  expect(await ended(cairn, path)).toMatchObject({
    ...{ status: "completed", done: 72 },
    arms: [
      { items: 36, correct: 18, wrong: 18, errors: 0 },
      { items: 36, correct: 36, wrong: 0, errors: 0 },
    ],
  });
  const { done, spent } = (await cairn.api.get(`${path}/progress`)).body;
  expect((await cairn.rows("runs")).map(({ version }) => version)).toEqual(Array(72).fill(1));
  expect([done, spent.calls]).toEqual([
    72,
    (await cairn.rows("usage_days")).reduce((sum, day) => sum + Number(day.calls), 0),
  ]);
});

it("goes on once D1 takes its results again", async () => {
  await cairn.sql(
    "create trigger refusal before insert on evaluation_results begin select raise(abort, 'refused'); end",
  );
  const path = await start(cairn, numbered(2));
  await until(() => cairn.server.logs.some((line) => line.includes("evaluation.delayed")));
  await cairn.sql("drop trigger refusal");
  expect(await ended(cairn, path)).toMatchObject({ status: "completed", done: 4, spent: { calls: 4 } });
  expect(cairn.requests).toHaveLength(4);
});

it("is started by the cron trigger where its driver has no alarm", async () => {
  const path = await start(cairn, numbered(1));
  const { id } = await ended(cairn, path);
  await cairn.sql(`delete from evaluation_results where evaluation_id = '${id}'`);
  await cairn.sql(`update evaluations set status = 'running', done = 0 where id = '${id}'`);
  await cairn.server.runCron();
  expect(await ended(cairn, path)).toMatchObject({ status: "completed", done: 2 });
});

it("cancels its runs, and keeps what had finished", async () => {
  const path = await stalled(10, 4);
  expect((await cairn.api.post(`${path}/cancel`)).body).toMatchObject({
    status: "cancelled",
    done: 4,
    spent: { calls: 6 },
  });
  expect(await cairn.rows("runs", "status = 'cancelled'")).toHaveLength(2);
});

it("is erased with its tenant", async () => {
  const id = (await stalled(10, 2)).split("/").at(-1);
  await cairn.server.admin.delete(`/v1/tenants/${cairn.tenant.id}`);
  for (const table of ["evaluations", "runs", "sessions"]) expect(await cairn.rows(table)).toEqual([]);
  for (const table of ["evaluation_items", "evaluation_results"]) {
    expect(
      (await cairn.server.db.prepare(`select 1 from ${table} where evaluation_id = ?`).bind(id).all()).results,
    ).toEqual([]);
  }
});
