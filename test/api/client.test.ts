import { expect, test } from "vitest";
import { CairnClient } from "../../client/index.ts";
import { Deployment } from "../runs/deployment.ts";

const deployment = Deployment.shared();
const connect = (apiKey = deployment.tenant.apiKey) => new CairnClient({ url: deployment.server.url, apiKey });
const PUZZLE = { program: "game24", problem: "4 9 10 13", strategy: "cr" } as const;

test("runs are filtered and paged, and lead to their transcript and session", async () => {
  const { runs, sessions } = connect();
  const made = [];
  for (const user of ["a", "b", "a"]) made.push(await runs.create({ ...PUZZLE, user }));
  const filter = { user: "a", needs_review: false, limit: 1 };
  const first = await runs.page(filter);
  const second = await runs.page({ ...filter, cursor: first.next_cursor });
  expect([...first.data, ...second.data].map(({ id }) => id)).toEqual([made[2].id, made[0].id]);

  const [{ id, session_id, usage }] = made;
  expect(await runs.transcript(id)).toHaveLength(usage.calls);
  expect(await sessions.get(session_id)).toMatchObject({ run_ids: [id] });
  expect(await sessions.mermaid(session_id)).toMatch(/^flowchart/);
  await sessions.delete(session_id);
  expect((await sessions.page()).data).toHaveLength(2);
});

test("a key is made, used, revoked and audited", async () => {
  const { keys, account } = connect();
  const key = await keys.create({ scopes: ["run"] });
  expect(await keys.list()).toContainEqual(await keys.get(key.id));
  await connect(key.api_key).runs.create(PUZZLE);
  await keys.revoke(key.id);
  await expect(connect(key.api_key).runs.page()).rejects.toMatchObject({ status: 401 });
  expect((await account.audit({ limit: 1 })).data).toMatchObject([{ target: key.id }]);
  await expect.poll(async () => (await account.usage()).data).toMatchObject([{ runs: 1 }]);
});

test("checks, a dataset's item and health", async () => {
  const cairn = connect();
  expect(await cairn.checks.create({ kind: "math", claim: "2 + 2 = 5" })).toMatchObject({ verdict: "invalid" });
  await cairn.datasets.import({ name: "sums" }, [{ problem: "2 + 2?", expected: "4" }]);
  const [item] = await cairn.datasets.items("sums");
  expect(await cairn.datasets.getItem("sums", item.id)).toEqual(item);
  expect(await cairn.health()).toMatchObject({ status: "ok" });
});
