import type { Page } from "playwright-core";
import { Webhook as Verifier } from "standardwebhooks";
import { expect, test } from "vitest";
import { DAY_MS, isoDay } from "../../src/service/common/ids.ts";
import { Deployment } from "../runs/deployment.ts";
import { apiFor } from "../support/api.ts";
import { modelVars } from "../support/server.ts";
import { QUICK_RUN } from "../webhooks/endpoint.ts";
import { startReceiver } from "../webhooks/receiver.ts";
import { openConsole, screenshot } from "./harness.ts";
import { expectMarkupAsText, MARKUP } from "./markup.ts";

const receiver = await startReceiver();
const cairn = new Deployment((url) => ({ ...modelVars(url), WEBHOOK_HOSTS: receiver.host }));
const open = (path: string): Promise<Page> => openConsole(cairn.server, cairn.tenant.apiKey, path);
const press = (page: Page, name: string): Promise<void> => page.getByRole("button", { name, exact: true }).click();

async function confirm(page: Page, name: string): Promise<void> {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await page.locator("dialog").waitFor({ state: "detached" });
}

test("a webhook is made, tested, switched off by its receiver, mended, and deleted", async () => {
  const page = await open("/webhooks");
  await page.getByText("No webhooks yet").waitFor();
  await press(page, "New webhook");
  await page.getByLabel("URL").fill("my app");
  await page.keyboard.press("Enter");
  await page.getByText("Give a whole address").waitFor();
  await page.getByLabel("run.needs_review").check();
  await screenshot(page, "webhook-new");
  await page.getByLabel("URL").fill(`${receiver.url}/old`);
  await confirm(page, "Create");
  const verifier = new Verifier(await page.getByText(/^whsec_/).innerText());
  await page.getByRole("row", { name: /run.finished, run.needs_review/ }).waitFor();
  await screenshot(page, "webhooks");

  await page.getByRole("link", { name: "/old" }).click();
  await press(page, "Send a test");
  await page.getByText("The test arrived").waitFor();
  const { body, headers } = receiver.received[0] ?? expect.unreachable();
  expect(verifier.verify(body, headers as Record<string, string>)).toMatchObject({ type: "webhook.test" });
  receiver.answers.set("/old", () => 410);
  const run = await cairn.solve(QUICK_RUN);
  await page.getByText("This webhook is off").waitFor();
  await page.getByRole("row", { name: /run.finished Pending The receiver answered 410/ }).waitFor();
  await screenshot(page, "webhook-off");

  await press(page, "Edit");
  await page.getByLabel("URL").fill(`${receiver.url}/new`);
  await confirm(page, "Save");
  await press(page, "Switch on");
  await confirm(page, "Switch on");
  const row = page.getByRole("row", { name: /run.finished Delivered/ });
  await row.getByRole("button", { name: "Send again" }).click();
  await row.getByRole("cell", { name: "3", exact: true }).waitFor();
  expect(await row.getByRole("link").getAttribute("href")).toBe(`#/runs/${run.id}`);
  await screenshot(page, "webhook");
  await page.getByRole("tab", { name: "Failed" }).click();
  await page.getByText("No failed deliveries").waitFor();

  await press(page, "Delete");
  await confirm(page, "Delete");
  await page.getByText("No webhooks yet").waitFor();
});

test("a key is made, shown once and revoked, and revoking one's own warns and signs out", async () => {
  const page = await open("/keys");
  await press(page, "New key");
  await page.getByLabel("Name").fill(MARKUP);
  await screenshot(page, "key-new");
  await confirm(page, "Create");
  const app = apiFor(cairn.server.url, await page.getByText(/^cairn_\w{48}$/).innerText());
  expect([(await app.get("/v1/runs")).status, (await app.get("/v1/keys")).status]).toEqual([200, 403]);
  await expectMarkupAsText(page);
  await screenshot(page, "keys");
  await press(page, "Done");

  await page.getByRole("row", { name: "bold" }).getByRole("button").click();
  await confirm(page, "Revoke");
  await page.getByRole("row", { name: "bold" }).waitFor({ state: "detached" });
  expect((await app.get("/v1/runs")).status).toBe(401);
  await page.getByRole("row", { name: "Signed in here" }).getByRole("button").click();
  await page.getByText("No other key has the scope manage.").waitFor();
  await screenshot(page, "key-revoke");
  await confirm(page, "Revoke");
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
});

test("usage totals the last 30 days, and lists every day", async () => {
  const page = await open("/usage");
  await page.getByText("Nothing used yet").waitFor();
  const days = [0, 1, 2, 5, 29, 30].map(
    (ago) => `('${cairn.tenant.id}', '${isoDay(Date.now() - ago * DAY_MS)}', 1000, 3000, ${9e5 + ago * 1e4}, 2e5, 0.5)`,
  );
  await cairn.sql(`insert into usage_days values ${days.join()}`);
  await page.reload();
  await page.getByRole("img", { name: "Tokens by day" }).waitFor();
  expect(await page.getByRole("definition").allInnerTexts()).toEqual([
    "5,000",
    "15,000",
    "4,870,000",
    "1,000,000",
    "$2.50",
  ]);
  await expect.poll(() => page.getByRole("row", { name: "$0.50" }).count()).toBe(6);
  await screenshot(page, "usage");
});
