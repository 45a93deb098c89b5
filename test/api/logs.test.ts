import { expect, test } from "vitest";
import type { Reply } from "../support/api.ts";
import { refusal, sharedServer } from "./shared-server.ts";

const MODEL_KEY = "sk-test-0123456789";
const PRIVATE = "marmalade";
const RUN = { problem: `Who hid the ${PRIVATE}?`, strategy: "cot", user: PRIVATE, metadata: { note: PRIVATE } };
const server = await sharedServer({ MODEL_API_KEY: MODEL_KEY });
const { id, api, apiKey } = await server.newTenant();

/** The lines of a request, once the whole log is known to hold nothing private. */
async function linesOf({ headers }: Reply): Promise<object[]> {
  const requestId = headers.get("X-Request-Id");
  const lines = () => server.logs.map((line) => JSON.parse(line)).filter((line) => line.request_id === requestId);
  await expect.poll(() => lines().at(-1)?.event).toBe("request");
  for (const secret of [PRIVATE, MODEL_KEY, apiKey, server.adminToken])
    expect(server.logs.join()).not.toContain(secret);
  return lines();
}

test("a run's request is logged with its ids", async () => {
  const reply = await api.post("/v1/runs", RUN);
  expect(await linesOf(reply)).toMatchObject([
    { route: "/v1/runs", status: 200, tenant_id: id, run_id: reply.body.id },
  ]);
});

test("a refused request is logged without its address or body", async () => {
  expect(await linesOf(await api.post("/v1/runs", `{${PRIVATE}`))).toMatchObject([{ status: 400 }]);
  expect(await linesOf(await api.get(`/v1/runs/${PRIVATE}`))).toMatchObject([{ route: "/v1/runs/:id", status: 404 }]);
  expect(await linesOf(await api.get(`/${PRIVATE}?key=${apiKey}`))).toMatchObject([{ status: 404 }]);
});

test.each(["runs", "api_keys"])(
  "with the table %s out of reach, the log has the cause and no parameter",
  async (table) => {
    await server.db.prepare(`ALTER TABLE ${table} RENAME TO away`).run();
    const replies = [await api.post("/v1/runs", RUN), await api.get(`/v1/runs?user=${PRIVATE}`)];
    await server.db.prepare(`ALTER TABLE away RENAME TO ${table}`).run();
    for (const reply of replies) {
      expect([refusal(reply), reply.headers.get("Retry-After")]).toEqual(["503 unavailable", "5"]);
      expect(await linesOf(reply)).toMatchObject([
        { level: "error", database: expect.stringContaining("no such table") },
        { status: 503 },
      ]);
    }
  },
);
