import { describe, expect, test } from "vitest";
import { type Api, apiFor, type Reply } from "../support/api.ts";
import type { TestTenant } from "../support/server.ts";
import { startReceiver } from "../webhooks/receiver.ts";
import { BODIES, FIXTURES, PREPARATIONS } from "./fixtures.ts";
import { refusal, sharedServer } from "./shared-server.ts";

interface Described {
  operationId: string;
  security: { api_key?: string[] }[];
}

const PARAMETER = /[^/]+\/\{\w+\}/g;

const receiver = await startReceiver();
const server = await sharedServer({ WEBHOOK_HOSTS: receiver.host });
const { body: description } = await apiFor(server.url).get("/openapi.json");
const routes = Object.entries<Record<keyof Api, Described>>(description.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, { operationId, security }]) => ({
    id: operationId,
    path,
    access: security[0] ? (security[0].api_key?.[0] ?? "admin") : "public",
    send: (api: Api, address: string, body = BODIES[operationId] ?? {}): Promise<Reply> =>
      method === "get" || method === "delete"
        ? api[method](address)
        : api[method as "post" | "put" | "patch"](address, body),
  })),
);

async function addressFor(path: string, owner: TestTenant): Promise<string> {
  let address = path;
  for (const parameter of path.match(PARAMETER) ?? []) {
    const fixture = FIXTURES[parameter];
    if (!fixture) throw new Error(`Add "${parameter}" to FIXTURES in test/api/fixtures.ts.`);
    address = address.replace(/\{\w+\}/, String(await fixture(owner, receiver.url)));
  }
  return address;
}

const absent = (path: string, name = "1"): string => path.replace(/\{\w+\}/g, name);

test("docs/openapi.json is what the server describes", async () => {
  await expect(`${JSON.stringify(description, null, 2)}\n`).toMatchFileSnapshot("../../docs/openapi.json");
});

test("an object that may be null is described so", () => {
  expect(description.components.schemas.Run.properties.interpreted_as.anyOf).toContainEqual({ type: "null" });
});

test("only the health check is public, and operation ids are unique", () => {
  expect(routes.filter(({ access }) => access === "public").map(({ path }) => path)).toEqual(["/health"]);
  expect(new Set(routes.map(({ id }) => id)).size).toBe(routes.length);
});

describe.each(routes.filter(({ access }) => access !== "public"))("$id", ({ id, path, access, send }) => {
  test("is 401 with no key or an unknown one", async () => {
    for (const key of [undefined, "cairn_unknown"]) {
      const reply = await send(apiFor(server.url, key), absent(path));
      expect([refusal(reply), reply.headers.get("WWW-Authenticate")]).toEqual(["401 unauthorized", "Bearer"]);
    }
  });

  test("is 403 with the wrong scope", async () => {
    const tenant = await server.newTenant();
    const scopes = ["run", "manage"].filter((scope) => scope !== access);
    const { body: key } = await tenant.api.post("/v1/keys", { scopes });
    const reply = await send(apiFor(server.url, key.api_key), absent(path, tenant.id));
    expect(refusal(reply)).toBe("403 insufficient_scope");
  });

  if (!path.includes("{")) return;
  test("gives a second tenant the 404 of a thing that does not exist", async () => {
    const [owner, second] = await Promise.all([server.newTenant(), server.newTenant()]);
    const address = await addressFor(path, owner);
    const ownBody = await PREPARATIONS[id]?.(owner, address);
    const foreign = await send(second.api, address, ownBody);
    expect(foreign.status, "After a 400, add a body to BODIES in test/api/fixtures.ts").toBe(404);
    for (const name of ["1", "%00", "%E0%A4"]) {
      const { body } = await send(second.api, absent(path, name));
      expect(body.error).toEqual({ ...foreign.body.error, request_id: expect.any(String) });
    }
    // The address was a real one, and the second tenant's attempt left it there. A 409 has found it too.
    const own = await send(access === "admin" ? server.admin : owner.api, address, ownBody);
    expect([200, 201, 202, 409]).toContain(own.status);
  });
});
