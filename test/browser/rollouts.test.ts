import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { Canary } from "../rollouts/canary.ts";
import { Deployment } from "../runs/deployment.ts";
import { openConsole, screenshot } from "./harness.ts";

const deployment = new Deployment();
const liveVersion = async (): Promise<number> => (await deployment.api.get("/v1/programs/game24")).body.live_version;

async function confirm(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name }).click();
  await page.getByRole("dialog").getByRole("button", { name }).click();
  await page.locator("dialog").waitFor({ state: "detached" });
}

test("a rollout is started from a version, analyzed, paused, resumed, and rolled back once that is confirmed", async () => {
  await deployment.api.post("/v1/programs/game24/versions", { config: { strategy: "cr" } });
  const page = await openConsole(deployment.server, deployment.tenant.apiKey, "/programs/game24/versions/2");
  await page.getByRole("button", { name: "Start a rollout" }).click();
  await page.getByLabel("Shares").fill("half");
  await page.keyboard.press("Enter");
  await page.getByText("Give the shares as percentages").waitFor();
  await screenshot(page, "rollout-start");
  await page.getByLabel("Shares").fill("50%, 75%");
  await page.getByLabel("Window").fill("2");
  await page.keyboard.press("Enter");
  await page.getByText("No verdict in sight").waitFor();
  await screenshot(page, "rollout-no-traffic");
  const canary = new Canary(deployment, String(page.url().split("/").at(-1)));
  expect(await canary.read()).toMatchObject({ version: 2, shares: [0.5, 0.75], window_seconds: 120 });

  for (let round = 0; round < 3; round++) {
    await canary.seed(80);
    await confirm(page, "Analyze");
  }
  await page.getByText("75% of sessions").waitFor();
  await page.getByRole("img", { name: "Evidence to promote" }).waitFor();
  await screenshot(page, "rollout");
  await confirm(page, "Pause");
  expect((await canary.read()).status).toBe("paused");
  await confirm(page, "Resume");

  await page.getByRole("button", { name: "Roll back" }).click();
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  expect((await canary.read()).status).toBe("active");
  await confirm(page, "Roll back");
  await page.getByText("Rolled back by hand.").waitFor();
  expect([(await canary.read()).status, await liveVersion()]).toEqual(["rolled_back", 1]);
  expect(await page.getByRole("button", { name: "Promote" }).count()).toBe(0);
  await page.getByRole("tab", { name: "Decisions" }).click();
  await page.getByText("Paused by hand.").waitFor();
  await screenshot(page, "rollout-decisions");
  await page.getByRole("tab", { name: "History" }).click();
  await screenshot(page, "rollout-history");
});

test("a promotion can be undone", async () => {
  await Canary.start(deployment);
  const page = await openConsole(deployment.server, deployment.tenant.apiKey, "/rollouts");
  await page.getByRole("link", { name: "game24" }).click();
  await confirm(page, "Promote");
  await page.getByText("Promoted by hand.").waitFor();
  expect(await liveVersion()).toBe(2);
  await confirm(page, "Roll back");
  expect(await liveVersion()).toBe(1);
});

test("undoing a promotion warns of a newer rollout, and one that was replaced serves nothing", async () => {
  const [first, { server, tenant }] = [await Canary.start(deployment), deployment];
  await first.send("promote");
  const second = await Canary.start(deployment);
  await second.send("promote");
  const page = await openConsole(server, tenant.apiKey, `/rollouts/${first.id}`);
  await page.getByText("Version 3 is live now").waitFor();
  await page.getByText(/^0% of users/).waitFor();
  expect(await page.getByRole("button", { name: "Roll back" }).count()).toBe(0);
  await screenshot(page, "rollout-replaced");
  await page.goto(`${server.url}/#/rollouts`);
  await page.getByRole("row", { name: /2 against 1 Replaced 0%/ }).waitFor();
  await screenshot(page, "rollouts");

  await page
    .getByRole("row", { name: /3 against 2 Promoted 100%/ })
    .getByRole("link")
    .click();
  await page.getByText("Promoted by hand.").waitFor();
  const third = await Canary.start(deployment);
  await page.getByRole("button", { name: "Roll back" }).click();
  await page.getByRole("dialog").getByText(third.id).waitFor();
  await screenshot(page, "rollout-undo");
  await page.getByRole("dialog").getByRole("button", { name: "Roll back" }).click();
  await page.getByText(`which ended the rollout ${third.id}`).waitFor();
});

test("an automatic rollback shows its reason and the guard that reached its threshold", async () => {
  const canary = await Canary.start(deployment);
  for (let round = 0; round < 4; round++) {
    await canary.seed(14, { canaryPasses: false });
    await canary.analyze();
  }
  const { status, decisions } = await canary.read();
  expect(status).toBe("rolled_back");
  const page = await openConsole(deployment.server, deployment.tenant.apiKey, `/rollouts/${canary.id}`);
  await page.getByText(String(decisions.at(-1)?.reason)).waitFor();
  await page.getByRole("row", { name: /^Bad score.*Reached/ }).waitFor();
  await page.getByRole("img", { name: "Evidence to roll back" }).waitFor();
  await screenshot(page, "rollout-rolled-back");
});
