import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestServer, type TestServer } from "../support/server.ts";
import { openConsole, screenshot } from "./harness.ts";

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.stop());

test("the link signs in, and its key stays out of the address bar and the log", async () => {
  const { apiKey } = await server.newTenant();
  const page = await openConsole(server, apiKey);
  await page.getByRole("heading", { name: "Playground" }).waitFor();
  expect(page.url()).toBe(`${server.url}/#/`);
  await page.reload();
  await page.getByRole("heading", { name: "Playground" }).waitFor();
  expect(server.logs.join("\n")).not.toContain(apiKey);
});

test("a wrong key is refused with its reason, a right one signs in, and signing out forgets it", async () => {
  const { apiKey } = await server.newTenant();
  const page = await openConsole(server, undefined, "/runs");
  const enter = async (key: string) => {
    await page.getByLabel("API key").fill(key);
    await page.keyboard.press("Enter");
  };
  await enter("wrong");
  await page.getByText("The key is unknown or was revoked.").waitFor();
  await screenshot(page, "sign-in");
  await enter("clé secrète");
  await page.getByText("That is not a key.").waitFor();
  await page.getByLabel("Stay signed in").check();
  await enter(` ${apiKey} `);
  await page.getByRole("heading", { name: "Runs", exact: true }).waitFor();
  expect(await page.evaluate("Object.values(localStorage)")).toEqual([apiKey]);
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
  expect(await page.evaluate("JSON.stringify([sessionStorage, localStorage])")).not.toContain(apiKey);
});

test("signing out signs out every tab, even one that was elsewhere at the time, and signing in again revives none", async () => {
  const { apiKey } = await server.newTenant();
  const page = await openConsole(server, apiKey);
  const [other, away] = [await page.context().newPage(), await page.context().newPage()];
  for (const tab of [other, away]) {
    await tab.goto(`${server.url}/#key=${apiKey}`);
    await tab.getByRole("heading", { name: "Playground" }).waitFor();
  }
  await away.goto(`${server.url}/icon.svg`);
  await page.getByRole("button", { name: "Sign out" }).click();
  await other.getByText("You signed out in another tab.").waitFor();
  await page.goto(`${server.url}/#key=${apiKey}`);
  await page.getByRole("heading", { name: "Playground" }).waitFor();
  await page.reload();
  await page.getByRole("heading", { name: "Playground" }).waitFor();
  for (const tab of [other, away]) {
    await tab.goto(`${server.url}/`);
    await tab.getByRole("heading", { name: "Sign in" }).waitFor();
    expect(await tab.evaluate("JSON.stringify([sessionStorage, localStorage])")).not.toContain(apiKey);
  }
});
