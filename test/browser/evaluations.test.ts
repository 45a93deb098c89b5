import { afterAll, beforeAll, expect, test } from "vitest";
import { CairnClient } from "../../client/index.ts";
import { wordProblems } from "../../evals/generators/word-problems.ts";
import { startSimulator } from "../../evals/simulator/server.ts";
import { ENGINE_REVISION } from "../../src/engine/run.ts";
import { cairnJson } from "../cli/command.ts";
import { modelVars, startTestServer, type TestServer } from "../support/server.ts";
import { openConsole, screenshot } from "./harness.ts";

let server: TestServer;
let simulator: Awaited<ReturnType<typeof startSimulator>>;
beforeAll(async () => {
  simulator = await startSimulator({ errorRate: 0.15, weaknessRate: 0.6, heedsPrompts: true });
  server = await startTestServer({ vars: modelVars(simulator.url) });
});
afterAll(async () => {
  await server.stop();
  await simulator.stop();
});

async function withStories(count: number): Promise<{ apiKey: string; client: CairnClient }> {
  const { apiKey } = await server.newTenant();
  const client = new CairnClient({ url: server.url, apiKey });
  await client.datasets.import({ name: "stories" }, wordProblems({ count, seed: 1, level: "medium" }));
  return { apiKey, client };
}

test("an evaluation is started from a dataset, reports the server's figures and links disagreements to runs", async () => {
  const { apiKey, client } = await withStories(30);
  const page = await openConsole(server, apiKey, "/datasets/stories");
  await page.getByRole("link", { name: "Evaluate" }).click();
  await page.getByLabel("Random sample of").fill("12");
  await page.getByRole("button", { name: "Add an arm" }).click();
  await page.getByRole("group", { name: "Arm 3" }).getByLabel("Strategy").selectOption("cot-sc");
  await page.getByText("36 runs").waitFor();
  await screenshot(page, "evaluation-new");
  await page.getByRole("button", { name: "Start the evaluation" }).click();
  await page.waitForURL(/evaluations\/(?!new)/);

  const { id, arms, conclusion } = await client.evaluations.wait(String(page.url().split("/").at(-1)));
  expect(arms.map(({ strategy, items }) => [strategy, items])).toEqual([
    ["cot", 12],
    ["cr", 12],
    ["cot-sc", 12],
  ]);
  await page.getByText(conclusion).waitFor();
  await page.getByRole("img", { name: "accuracy against its cost" }).waitFor();
  const shown = await page
    .getByRole("table", { name: "Arms", exact: true })
    .locator("td:nth-child(2)")
    .allTextContents();
  expect(shown.map(Number.parseFloat)).toEqual(arms.map(({ accuracy }) => expect.closeTo(100 * Number(accuracy), 0)));

  const links = page.getByRole("table", { name: "Where arms disagree" }).getByRole("link");
  await links.first().waitFor();
  const runs = (await client.evaluations.results(id, { disagree: true })).flatMap((item) => item.runs);
  const hrefs = await Promise.all((await links.all()).map((link) => link.getAttribute("href")));
  expect(hrefs.sort()).toEqual(runs.map(({ run_id }) => `#/runs/${run_id}`).sort());
  await screenshot(page, "evaluation");
  await links.first().click();
  await page.getByRole("heading", { name: "Run", exact: true }).waitFor();
  await page.goBack();
  await page.getByRole("main").getByRole("link", { name: "Evaluations" }).click();
  await page.getByRole("cell", { name: "36 of 36" }).waitFor();
  await screenshot(page, "evaluations");
});

test("a long evaluation shows its progress, outlasts polls that fail, and can be cancelled", async () => {
  const { apiKey, client } = await withStories(500);
  const { id } = await client.evaluations.create({
    dataset: "stories",
    split: "all",
    arms: [{ program: "general", strategy: "cr" }],
    repeats: 20,
    concurrency: 1,
  });
  const page = await openConsole(server, apiKey, `/evaluations/${id}`);
  await page.getByRole("progressbar", { name: "Runs done" }).waitFor();
  const stale = page.getByText("This may be out of date").first();
  let polls = 0;
  await page.route("**/v1/evaluations/**", (route) => (++polls % 2 ? route.abort() : route.fulfill({ status: 502 })));
  await stale.waitFor();
  expect([await page.getByRole("progressbar").count(), await page.getByRole("alert").count()]).toEqual([1, 0]);
  await screenshot(page, "evaluation-stale");
  await page.unrouteAll();
  await stale.waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Cancel the evaluation" }).click();
  await page.getByRole("button", { name: "Stop its runs" }).click();
  await page.getByText("Cancelled", { exact: true }).waitFor();
  expect((await client.evaluations.progress(id)).status).toBe("cancelled");
});

test("an optimization whose process died shows as interrupted, with the command that resumes it", async () => {
  const { apiKey, client } = await withStories(30);
  const { id } = await client.optimizations.create({
    ...{ program: "general", dataset: "stories", settings: { teacher: null } },
    ...{ caps: { max_calls: 500 }, engine_revision: ENGINE_REVISION },
  });
  await server.db.prepare("update optimizations set seen_at = 0 where id = ?").bind(id).run();
  const page = await openConsole(server, apiKey, "/optimizations");
  await page.getByRole("row", { name: "Interrupted" }).getByRole("link").click();
  expect(await page.getByText("--base-version").textContent()).toBe(
    "npm run -s cairn -- optimize general --dataset stories --base-version 1 --seed 1 --max-calls 500",
  );
  await screenshot(page, "optimization-interrupted");
  await client.optimizations.heartbeat(id);
  await page.getByText("Running", { exact: true }).waitFor();
});

test("the command that the empty page gives starts an optimization, whose stages, trials and gate are shown", async () => {
  const { apiKey, client } = await withStories(100);
  await client.programs.createVersion("general", { config: { strategy: "cot" } });
  await client.programs.setLive("general", { version: 2 });
  const page = await openConsole(server, apiKey, "/optimizations");
  const command = String(await page.getByText("--dataset stories").textContent());
  await screenshot(page, "optimizations-empty");
  const place = { folder: import.meta.dirname, env: { CAIRN_URL: server.url, CAIRN_API_KEY: apiKey } };
  const report = await cairnJson(place, ...command.replace(/^.* -- /, "").split(" "), "--yes", "--concurrency", "6");

  await page.reload();
  await page.getByRole("link", { name: "general@2" }).click();
  await page.getByText(report.reason).waitFor();
  const rows = (name: string): Promise<number> => page.getByRole("table", { name }).locator("tbody tr").count();
  await page.getByRole("img", { name: "after each stage" }).waitFor();
  expect(await rows("Stages")).toBe(report.stages.length);
  await screenshot(page, "optimization-stages");
  await page.getByRole("tab", { name: "Trials" }).click();
  await page.getByRole("img", { name: "Each trial" }).waitFor();
  expect(await rows("Trials")).toBe((await client.optimizations.trials(report.optimization_id)).length);
  await screenshot(page, "optimization-trials");
  await page.getByRole("tab", { name: "Gate" }).click();
  await page.getByText(`won ${report.gate.wins}, lost ${report.gate.losses},`).waitFor();
  await screenshot(page, "optimization-gate");
  await page.getByRole("link", { name: `Review version ${report.version}` }).click();
  await page.getByRole("heading", { name: `From version 2 to ${report.version}` }).waitFor();
  await screenshot(page, "version-optimized");
}, 180_000);
