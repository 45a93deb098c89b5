import { expect, it } from "vitest";
import { bundleMeteredWorker, metered } from "../../evals/bench/serving/meter.ts";
import { type BenchServer, withServer } from "../../evals/bench/serving/server.ts";
import { makeCalls, scripted } from "../../evals/bench/serving/workload.ts";

/** Other tenants' webhooks and deliveries. They are about no run, and none is due, so nothing is sent. */
const OTHERS = [
  "insert into tenants (id, name, created_at) values ('ten_other', 'other', '')",
  `with recursive n(i) as (select 1 union all select i + 1 from n where i < 1000)
    insert into webhooks select 'wh_' || i, 'ten_other', '', '["run.finished"]', '', true, null, null, '' from n`,
  `insert into webhook_deliveries (webhook_id, id, tenant_id, type, created_at, status, queued_at, attempts)
    select id, 'msg_1', tenant_id, 'webhook.test', '', 'delivered', 0, 1 from webhooks`,
];

it("writes nothing for a tenant with no webhooks, and reads nothing of other tenants'", async () => {
  const compare = async (server: BenchServer): Promise<void> => {
    const { client, runtime } = server;
    const db = await runtime.miniflare.getD1Database("DB");
    const runAndDelete = async (): Promise<unknown> => client.sessions.delete((await makeCalls(client, 1)).session_id);
    await runAndDelete();
    const alone = await metered(server, runAndDelete);
    for (const statement of OTHERS) await db.prepare(statement).run();
    await db
      .prepare("create trigger no_write before insert on webhook_deliveries begin select raise(abort, 'no'); end")
      .run();
    const { d1_queries, d1_rows_written, d1_rows_read } = await metered(server, runAndDelete);
    expect(alone).toMatchObject({ d1_queries, d1_rows_written });
    expect(d1_rows_read).toBeLessThan(alone.d1_rows_read + 10);
  };
  await withServer(scripted(), compare, { script: await bundleMeteredWorker() });
});
