import { expect, it } from "vitest";
import type { Run } from "../../src/service/runs/schemas.ts";
import { Deployment } from "./deployment.ts";
import { after, PUZZLE, QUESTION } from "./models.ts";

const cairn = Deployment.shared();

async function listed(path: string): Promise<string[]> {
  const ids: string[] = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const { body } = await cairn.api.get(`${path}&limit=2${cursor && `&cursor=${cursor}`}`);
    expect(body.data.length).toBeLessThanOrEqual(2);
    ids.push(...body.data.map(({ id }: Run) => id));
    cursor = body.next_cursor as string | null;
  }
  return ids;
}

it("filters and pages, newest first, within the tenant", async () => {
  await (await cairn.server.newTenant()).api.post("/v1/runs", { ...PUZZLE, user: "ann" });
  await cairn.api.post("/v1/programs/game24/versions", { config: {} });
  const a = await cairn.solve({ ...PUZZLE, user: "ann" });
  const b = await cairn.solve({ ...PUZZLE, version: 2, session_id: a.session_id });
  const c = await cairn.solve({ ...PUZZLE, user: "ann", limits: { max_calls: 1 } });
  const d = await cairn.solve({ ...QUESTION, strategy: "direct" });
  cairn.model = after(0);
  const e = await cairn.begin(QUESTION);
  await cairn.sql(`update runs set needs_review = 1 where id = '${d.id}'`);

  const expected: Record<string, Run[]> = {
    "": [e, d, c, b, a],
    "program=game24": [c, b, a],
    "program=game24&version=2": [b],
    [`session_id=${a.session_id}`]: [b, a],
    "status=running": [e],
    "status=incomplete": [c],
    "verification=proved": [b, a],
    "needs_review=true": [d],
    "needs_review=false": [e, c, b, a],
    "user=ann": [c, a],
    "user=ann&status=completed": [a],
    [`created_after=${c.created_at}`]: [e, d, c],
    [`created_before=${c.created_at}`]: [b, a],
    [`created_after=${c.created_at.replace("Z", "+00:00")}`]: [e, d, c],
    "created_after=1900-01-01&created_before=9999-12-31": [e, d, c, b, a],
  };
  for (const [query, runs] of Object.entries(expected)) {
    expect(await listed(`/v1/runs?${query}`), query).toEqual(runs.map(({ id }) => id));
  }
  expect(await listed("/v1/sessions?")).toEqual([e, d, c, a].map(({ session_id }) => session_id));
});

it("lists a run as it was answered, without its steps", async () => {
  const { steps, ...summary } = await cairn.solve(PUZZLE);
  expect((await cairn.api.get("/v1/runs")).body).toEqual({ data: [summary], next_cursor: null });
});

it.each(["status=done", "limit=0", "created_after=yesterday", "colour=red", "version=x", "version=", "version=0"])(
  "refuses %s",
  async (query) => {
    const { status, body } = await cairn.api.get(`/v1/runs?${query}`);
    expect([status, body.error?.param]).toEqual([400, query.split("=")[0]]);
  },
);

it("names the filters that there are, to one who guessed", async () => {
  const { body } = await cairn.api.get("/v1/runs?since=2026-01-31");
  expect(body.error.message).toMatch(/"since".*created_after, created_before/);
});
