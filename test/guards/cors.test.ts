import { expect, onTestFinished, test } from "vitest";
import { startTestServer } from "../support/server.ts";

const APP = "https://app.example";
const ALLOWED = "Access-Control-Allow-Origin";

test.each([
  [undefined, null, null],
  [`https://first.example, ${APP}/`, APP, null],
  ["*", "*", "*"],
])("CORS_ORIGINS=%s", async (CORS_ORIGINS, forApp, forStranger) => {
  const server = await startTestServer({ vars: { CORS_ORIGINS } });
  onTestFinished(server.stop);
  const send = async (method: string, origin: string): Promise<Headers> => {
    const asking = { "Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization" };
    return (await fetch(`${server.url}/v1/responses`, { method, headers: { origin, ...asking } })).headers;
  };
  const [preflight, refusal] = [await send("OPTIONS", APP), await send("POST", APP)];
  expect([preflight.get(ALLOWED), refusal.get(ALLOWED)]).toEqual([forApp, forApp]);
  expect((await send("OPTIONS", `${APP}.test`)).get(ALLOWED)).toBe(forStranger);
  expect(preflight.get("Access-Control-Allow-Headers")).toBe(forApp && "authorization");
  expect(/Retry-After/.test(refusal.get("Access-Control-Expose-Headers") ?? "")).toBe(forApp !== null);
});
