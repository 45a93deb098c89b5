import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { CairnClient } from "../../client/index.ts";
import { Deployment } from "../runs/deployment.ts";
import { openConsole } from "./harness.ts";

const cairn = new Deployment();
const open = (path: string) => openConsole(cairn.server, cairn.tenant.apiKey, path);
const QUESTIONS = Array.from({ length: 40 }, (_, n) => `Question ${n}.`);

/** Opens the run behind a link that is far down the page, and returns by the browser's Back and by the page's link. */
async function expectReturns(page: Page, link: Locator, backLabel: string): Promise<void> {
  await link.scrollIntoViewIfNeeded();
  const place = async () => ({
    scroll: await page.evaluate<number>("scrollY"),
    href: await link.getAttribute("href"),
    url: page.url(),
  });
  const before = await place();
  expect(before.scroll).toBeGreaterThan(100);
  for (const goBack of [() => page.goBack(), () => page.locator(".back", { hasText: backLabel }).click()]) {
    await link.click();
    await page.getByRole("region", { name: "Result" }).waitFor();
    expect(await page.evaluate("scrollY")).toBe(0);
    await goBack();
    await page.getByText("Page 2").waitFor();
    await expect.poll(place).toEqual(before);
  }
}

test("going back from a run finds its evaluation at the same tab, page and position", async () => {
  cairn.model = () => "Answer: 1";
  const { datasets, evaluations } = new CairnClient({ url: cairn.server.url, apiKey: cairn.tenant.apiKey });
  await datasets.import(
    { name: "quiz" },
    QUESTIONS.slice(0, 27).map((problem) => ({ problem, expected: "1" })),
  );
  const arms = ["direct", "cot"].map((strategy) => ({ program: "general", strategy }));
  const { id } = (await cairn.api.post("/v1/evaluations", { dataset: "quiz", split: "all", arms, concurrency: 8 }))
    .body;
  await evaluations.wait(id);
  const page = await open(`/evaluations/${id}`);
  await page.getByRole("img", { name: "accuracy against its cost" }).waitFor();
  await page.getByRole("tab", { name: "All items" }).click();
  await page.getByRole("button", { name: "Next page" }).click();
  await expectReturns(page, page.getByRole("table", { name: "All items" }).getByRole("link").last(), "Evaluation");
});

test("going back finds the list of runs with its filter, page and position, and the menu starts afresh", async () => {
  cairn.model = () => "Answer: 1";
  await Promise.all(QUESTIONS.map((problem) => cairn.solve({ problem, strategy: "direct" })));
  const page = await open("/runs?program=general");
  await page.setViewportSize({ width: 1360, height: 500 });
  await page.getByRole("button", { name: "Next page" }).click();
  await expect.poll(() => page.locator(".row-link").count()).toBe(15);
  await expectReturns(page, page.locator(".row-link").last(), "Runs");

  const menu = page.getByRole("navigation", { name: "Sections" });
  await menu.getByRole("link", { name: "Playground" }).click();
  await page.getByLabel("Problem").fill("Half a thought");
  await menu.getByRole("link", { name: "Runs" }).click();
  await page.getByText("Page 1").waitFor();
  expect(await page.evaluate("scrollY")).toBe(0);
  await page.goBack();
  await expect.poll(() => page.getByLabel("Problem").inputValue()).toBe("Half a thought");
});
