import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer, type TestServer } from "../support/server.ts";
import { openConsole, screenshot } from "./harness.ts";

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.stop());

// The harness fails the test if the page breaks its policy or asks another host for anything.
test("the API reference shows routes with examples", async () => {
  const page = await openConsole(server);
  await page.goto(`${server.url}/docs`);
  await page.getByRole("heading", { name: "Cairn", exact: true }).waitFor();
  await expect.poll(() => page.locator("main").innerText()).toMatch(/curl \S*\/v1\//);
  await screenshot(page, "reference");
});
