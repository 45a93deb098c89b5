import { describe, expect, onTestFinished, test } from "vitest";
import { apiFor } from "../support/api.ts";
import { startTestServer } from "../support/server.ts";
import { refusal, sharedServer } from "./shared-server.ts";

const server = await sharedServer({ MODEL_PRICES: '{"input": 2, "output": 10}' });
const { admin } = server;
const PUZZLE = { program: "game24", problem: "4 9 10 13" };

describe("the admin", () => {
  test("creates a tenant whose key has both scopes and is shown once", async () => {
    const { status, body } = await admin.post("/v1/tenants", { name: "Åse & co" });
    const { api_key, ...tenant } = body;
    expect([status, tenant]).toMatchObject([201, { name: "Åse & co", suspended: false }]);
    expect((await admin.get(`/v1/tenants/${tenant.id}`)).body).toEqual(tenant);
    expect((await admin.get("/v1/tenants?limit=1")).body.data).toEqual([tenant]);
    const { body: keys } = await apiFor(server.url, api_key).get("/v1/keys");
    expect(keys.data).toMatchObject([{ scopes: ["run", "manage"], hint: api_key.slice(-4) }]);
    expect(JSON.stringify([keys, await server.db.prepare("SELECT * FROM api_keys").all()])).not.toContain(api_key);
  });

  test.each(["", "  ", "a\0b", "\ud800", "x".repeat(201), 7])("refuses the name %#", async (name) => {
    expect(refusal(await admin.post("/v1/tenants", { name }))).toBe("400 invalid_request name");
  });

  test("suspends a tenant and ends the suspension", async () => {
    const { id, api } = await server.newTenant();
    await admin.patch(`/v1/tenants/${id}`, { suspended: true });
    expect((await admin.patch(`/v1/tenants/${id}`, { name: "new" })).body).toMatchObject({ suspended: true });
    expect(refusal(await api.post("/v1/runs", PUZZLE))).toBe("403 tenant_suspended");
    expect(refusal(await api.get("/v1/keys"))).toBe("403 tenant_suspended");
    await admin.patch(`/v1/tenants/${id}`, { suspended: false });
    expect((await api.get("/v1/keys")).status).toBe(200);
  });

  test("replaces a key that was lost", async () => {
    const { id } = await server.newTenant();
    const { body: key } = await admin.post(`/v1/tenants/${id}/keys`);
    expect((await apiFor(server.url, key.api_key).get("/v1/keys")).body.data).toHaveLength(2);
    expect(refusal(await admin.post("/v1/tenants/ten_0/keys"))).toBe("404 not_found");
    const { api_key, ...shown } = key;
    expect((await admin.get(`/v1/tenants/${id}/keys`)).body.data).toEqual([shown, expect.anything()]);
    expect(refusal(await admin.get("/v1/tenants/ten_0/keys"))).toBe("404 not_found");
  });

  test("erases a tenant from every table, and no other tenant", async () => {
    const [gone, kept] = await Promise.all([server.newTenant(), server.newTenant()]);
    for (const { api } of [gone, kept]) await api.post("/v1/runs", PUZZLE);
    expect((await admin.delete(`/v1/tenants/${gone.id}`)).body).toEqual({ id: gone.id, deleted: true });
    expect(refusal(await gone.api.get("/v1/runs"))).toBe("401 unauthorized");
    expect(refusal(await admin.get(`/v1/tenants/${gone.id}`))).toBe("404 not_found");
    const { results } = await server.db
      .prepare("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE `%'")
      .all();
    const tables = await Promise.all(
      results.map(({ name }: { name: unknown }) => server.db.prepare(`SELECT * FROM ${name}`).all()),
    );
    expect(JSON.stringify(tables)).not.toContain(gone.id);
    expect(JSON.stringify(tables)).toContain(kept.id);
  });

  test("cannot use the token as a tenant's key", async () => {
    const reply = await admin.get("/v1/runs");
    expect([reply.status, reply.body.error.message]).toEqual([401, expect.stringContaining("tenant's key")]);
  });

  test.each([undefined, "", "  "])("does not exist where ADMIN_TOKEN is %j", async (ADMIN_TOKEN) => {
    const closed = await startTestServer({ vars: { ADMIN_TOKEN } });
    onTestFinished(closed.stop);
    for (const key of [undefined, "", "  ", "undefined", "null"]) {
      expect(refusal(await apiFor(closed.url, key).post("/v1/tenants", { name: "a" }))).toBe("401 unauthorized");
    }
  });
});

describe("a tenant", () => {
  test("makes a key that works until it is revoked", async () => {
    const { api } = await server.newTenant();
    const { status, body: key } = await api.post("/v1/keys", { scopes: ["run", "run"], name: "app" });
    expect([status, key.scopes]).toEqual([201, ["run"]]);
    const app = apiFor(server.url, key.api_key);
    expect((await app.get("/v1/runs")).status).toBe(200);
    await api.delete(`/v1/keys/${key.id}`);
    expect(refusal(await app.get("/v1/runs"))).toBe("401 unauthorized");
    expect(refusal(await api.delete(`/v1/keys/${key.id}`))).toBe("404 not_found");
    expect(refusal(await api.post("/v1/keys", { scopes: [] }))).toBe("400 invalid_request scopes");
    expect(refusal(await api.post("/v1/keys", { scopes: ["admin"] }))).toBe("400 invalid_request scopes.0");
  });

  test("reads who changed what, page by page, and nothing of changes that were refused", async () => {
    const { id, api } = await server.newTenant();
    const actor = (await api.get("/v1/keys")).body.data[0].id;
    for (let twice = 0; twice < 2; twice++) await api.post("/v1/programs", { name: "p", task: "general" });
    await api.post("/v1/programs/p/versions", { config: {} });
    for (let twice = 0; twice < 2; twice++) await api.put("/v1/programs/p/live", { version: 2, expected_version: 1 });
    const { body: key } = await admin.post(`/v1/tenants/${id}/keys`, { scopes: ["run"] });
    for (let twice = 0; twice < 2; twice++) await api.delete(`/v1/keys/${key.id}`);
    await admin.patch(`/v1/tenants/${id}`, { name: "new" });

    const { body: first } = await api.get("/v1/audit?limit=4");
    const { body: second } = await api.get(`/v1/audit?limit=4&cursor=${first.next_cursor}`);
    expect(second.next_cursor).toBeNull();
    expect([...first.data, ...second.data].reverse()).toMatchObject([
      { action: "tenant.created", actor: "admin", target: id },
      { action: "key.created", actor: "admin", target: actor },
      { action: "program.created", actor, target: "p" },
      { action: "version.created", actor, details: { version: 2 } },
      { action: "program.live_version_set", actor, details: { from: 1, to: 2 } },
      { action: "key.created", actor: "admin", details: { scopes: ["run"] } },
      { action: "key.revoked", actor, target: key.id },
      { action: "tenant.updated", actor: "admin", details: { name: "new" } },
    ]);
  });

  test("reads the usage of its own runs, also after their session is deleted", async () => {
    const [{ api }, other] = await Promise.all([server.newTenant(), server.newTenant()]);
    const runs = [(await api.post("/v1/runs", PUZZLE)).body, (await api.post("/v1/runs", PUZZLE)).body];
    await api.delete(`/v1/sessions/${runs[0].session_id}`);
    const days: Record<string, number>[] = (await api.get("/v1/usage")).body.data;
    const total = (field: string): number => days.reduce((sum, day) => sum + (day[field] ?? 0), 0);
    expect(total("runs")).toBe(2);
    for (const field of ["calls", "input_tokens", "output_tokens", "cost_usd"]) {
      expect(total(field)).toBeGreaterThan(0);
      expect(total(field)).toBeCloseTo(runs[0].usage[field] + runs[1].usage[field], 8);
    }
    expect((await other.api.get("/v1/usage")).body).toEqual({ data: [], next_cursor: null });
  });
});
