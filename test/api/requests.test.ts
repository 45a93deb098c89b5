import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { describe, expect, test } from "vitest";
import { ERROR_STATUS } from "../../src/service/common/errors.ts";
import { refusal, sharedServer } from "./shared-server.ts";

const MB = 1024 * 1024;
const server = await sharedServer();
const { api, apiKey } = await server.newTenant();

async function postRaw(body: Uint8Array<ArrayBuffer> | ReadableStream): Promise<string> {
  const init = { method: "POST", headers: { authorization: `Bearer ${apiKey}` }, body, duplex: "half" } as const;
  const response = await fetch(`${server.url}/v1/keys`, init);
  return refusal({ status: response.status, body: await response.json() });
}

describe("errors", () => {
  test("have one envelope, with the request's id", async () => {
    const { status, body, headers } = await api.get("/v1/nothing");
    const request_id = headers.get("X-Request-Id");
    expect([status, request_id]).toEqual([404, expect.stringMatching(/^req_/)]);
    expect(body).toEqual({ error: { code: "not_found", message: expect.any(String), param: null, request_id } });
  });

  test("are all in docs/api.md", () => {
    const page = readFileSync(new URL("../../docs/api.md", import.meta.url), "utf8");
    const listed = [...page.matchAll(/^\| (\d{3}) \| `(\w+)` \|/gm)].map(([, status, code]) => [code, Number(status)]);
    expect(Object.fromEntries(listed)).toEqual(ERROR_STATUS);
  });

  test.each([
    ['{"problm": "a"}', "problm"],
    ['{"problem": "a", "limits": {"max_call": 1}}', "limits.max_call"],
    ['{"problem": {"text": "a", "hint": "b"}}', "problem.hint"],
    ['{"problem": "a", "__proto__": {}}', "__proto__"],
    ['{"problem": "a", "background": "yes"}', "background"],
    ["", "problem"],
  ])("of the body %s name %s", async (body, param) => {
    const reply = await api.post("/v1/runs", body);
    expect(refusal(reply)).toBe(`400 invalid_request ${param}`);
    expect(reply.body.error.message).toContain(param);
  });

  test.each(["limt=5", "limit=0", "limit=101", "limit=x", "cursor="])("of the query %s name it", async (query) => {
    expect(refusal(await api.get(`/v1/keys?${query}`))).toBe(`400 invalid_request ${query.split("=")[0]}`);
  });
});

describe("a body", () => {
  test("must be a JSON object in UTF-8", async () => {
    for (const body of ["{", "{'a': 1}", "a=1"])
      expect(refusal(await api.post("/v1/keys", body))).toBe("400 invalid_json");
    for (const body of ["[]", "null", "1"])
      expect(refusal(await api.post("/v1/keys", body))).toBe("400 invalid_request");
    expect(await postRaw(Buffer.from('{"scopes": ["run"], "name": "é"}', "latin1"))).toBe("400 invalid_json");
  });

  test("may give null for whatever it could leave out", async () => {
    const { api } = await server.newTenant();
    const problem = { numbers: [4, 6], target: null };
    const body = { program: "game24", problem, stream: null, limits: { max_calls: null }, metadata: { a: null } };
    const { body: run } = await api.post("/v1/runs", body);
    expect(run).toMatchObject({ verification: "proved", metadata: { a: null } });
    expect(run.problem).toEqual({ numbers: [4, 6] });
    expect((await api.post("/v1/checks", { kind: "game24", ...problem, expression: "4*6" })).body.verdict).toBe(
      "valid",
    );
    expect((await api.post("/v1/programs/game24/versions", { base: null, note: null, config: {} })).status).toBe(201);
    expect((await api.put("/v1/programs/game24/live", { version: 2, expected_version: null })).status).toBe(200);
  });

  test.each([
    [{ problem: null }, "problem"],
    [{ problem: "a", colour: null }, "colour"],
    [{ program: "game24", problem: { numbers: [4, null, 6] } }, "problem.numbers.1"],
  ])("may not give null in %j", async (body, param) => {
    expect(refusal(await api.post("/v1/runs", body))).toBe(`400 invalid_request ${param}`);
  });

  test("may have a byte order mark, and the content type that curl gives it", async () => {
    expect((await api.post("/v1/keys", '\uFEFF{"scopes": ["run"]}')).status).toBe(201);
    const form = { "content-type": "application/x-www-form-urlencoded" };
    expect((await api.post("/v1/keys", { scopes: ["run"], name: "a+b%20&" }, form)).body.name).toBe("a+b%20&");
  });
});

describe("limits", () => {
  const padded = (size: number): Uint8Array<ArrayBuffer> => Buffer.from('{"scopes": ["run"]}'.padEnd(size));

  test.each([
    [MB, "201"],
    [MB + 1, "413 too_large"],
    [20 * MB, "413 too_large"],
  ])("a body of %i bytes gets %s every time, whole or chunked", async (size, expected) => {
    for (let round = 0; round < 5; round++) {
      expect(await postRaw(padded(size))).toBe(expected);
      expect(await postRaw(new Blob([padded(size)]).stream())).toBe(expected);
    }
  });

  test("a body that is announced as too large is refused without waiting for it", async () => {
    const headers = { authorization: `Bearer ${apiKey}`, "content-length": 2 * MB };
    const stalled = request(`${server.url}/v1/keys`, { method: "POST", headers });
    stalled.write("{");
    const [response] = await once(stalled, "response");
    stalled.destroy();
    expect(response.statusCode).toBe(413);
  });

  test("JSON nests 64 deep", async () => {
    const nested = (depth: number): string => `{"a":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;
    expect(refusal(await api.post("/v1/keys", nested(64)))).toBe("400 invalid_request a");
    for (const depth of [65, 500_000]) {
      expect((await api.post("/v1/keys", nested(depth))).body.error.message).toContain("64 levels");
    }
    expect(refusal(await api.post("/v1/keys", "[".repeat(500_000)))).toBe("400 invalid_json");
  });

  test("a problem has 100,000 characters and a run 100 iterations, or no run starts", async () => {
    const { calls } = server.simulator.counts();
    const tooLong = "x".repeat(100_001);
    for (const problem of [tooLong, { text: tooLong }]) {
      expect(refusal(await api.post("/v1/runs", { problem }))).toBe("400 invalid_request problem");
    }
    const reply = await api.post("/v1/runs", { problem: "a", limits: { max_iterations: 101 } });
    expect(refusal(reply)).toBe("400 invalid_request limits.max_iterations");
    expect([(await api.get("/v1/runs")).body.data, server.simulator.counts().calls]).toEqual([[], calls]);

    const atTheLimits = { problem: "🪨".repeat(100_000), limits: { max_iterations: 100 } };
    expect((await api.post("/v1/runs", atTheLimits)).status).toBe(200);
  });
});
