import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { wordProblems } from "../../evals/generators/word-problems.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { faultAt, openConsole, screenshot } from "./harness.ts";
import { expectMarkupAsText, MARKUP } from "./markup.ts";

const deployment = new Deployment();

const open = (path = "/datasets") => openConsole(deployment.server, deployment.tenant.apiKey, path);
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();
const items = async (name: string) => (await deployment.api.get(`/v1/datasets/${name}/items`)).body.data;

async function choose(page: Page, name: string, text: string, button = "Upload a file"): Promise<void> {
  await press(page, button);
  await page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
}

async function upload(name: string, rows: unknown[][]): Promise<Page> {
  const csv = rows.map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(",")).join("\n");
  const page = await open();
  await page.getByText("No datasets yet").waitFor();
  await choose(page, name, csv);
  await press(page, "Import");
  return page;
}

test("an upload shows what was understood, and markup in an item stays text", async () => {
  const stories = wordProblems({ count: 7, seed: 1, level: "medium" }).map(({ problem, expected }) => [
    problem,
    expected,
    "shop",
  ]);
  const page = await upload("Café quiz (2).csv", [
    ["Question", "Answer", "Notes"],
    [MARKUP, "007", MARKUP],
    ...stories,
  ]);
  await page.getByText("Imported 8 items").waitFor();
  await page.getByText('The column "Notes" went to metadata').waitFor();
  await page.getByRole("cell", { name: "007", exact: true }).waitFor();
  await expectMarkupAsText(page);
  await screenshot(page, "dataset");

  const { splits } = (await deployment.api.get("/v1/datasets/Cafe-quiz-2")).body;
  const cells = page.getByRole("cell", { name: /^(train|val|test)$/ });
  await page.getByRole("tab", { name: "Train" }).click();
  await expect.poll(() => cells.allTextContents(), { timeout: 30_000 }).toEqual(Array(splits.train).fill("train"));

  await page.getByRole("button", { name: "Delete the dataset" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await page.getByText("No datasets yet").waitFor();
});

test("a semicolon file's real columns are offered, and the preview follows what is picked", async () => {
  const page = await open();
  await choose(page, "quiz.csv", "Frage;Teil, vorab;Antwort\nWas ist 1,5 + 2,5, genau?;Rechne, bitte.;4");
  expect(await faultAt(page, "Problem columns")).toMatch(
    /"Frage", "Teil, vorab", "Antwort". Name one with “Problem columns”/,
  );
  expect(await page.getByRole("button", { name: "Import" }).isDisabled()).toBe(true);
  await screenshot(page, "dataset-refused");
  const problem = page.getByRole("group", { name: "Problem columns" });
  await problem.getByLabel("Teil, vorab").check();
  await problem.getByLabel("Frage").check();
  await faultAt(page, "Answer column");
  await page.getByLabel("Answer column").selectOption("Antwort");
  await page.getByRole("table", { name: "First items" }).getByText("Rechne, bitte.").waitFor();
  expect((await deployment.api.get("/v1/datasets")).body.data).toEqual([]);
  await screenshot(page, "dataset-picked");
  await press(page, "Import");
  await page.getByText("Imported 1 item").waitFor();
  expect(await items("quiz")).toMatchObject([{ problem: expect.stringMatching(/Rechne.*genau/s), expected: "4" }]);
});

test.each(["Cancel", "Escape"])(
  "an upload that is cancelled by %s leaves nothing, though the server had stored it",
  async (how) => {
    const page = await open();
    await choose(page, "quiz.csv", "question,answer\nWhat is 2 + 2?,4");
    const { promise: cancelled, resolve } = Promise.withResolvers<void>();
    await page.route(/\/v1\/datasets\?name=quiz/, async (route) => {
      const response = await route.fetch();
      await cancelled;
      await route.fulfill({ response });
    });
    await press(page, "Import");
    await until(async () => (await deployment.rows("datasets")).length === 1);
    await (how === "Cancel" ? press(page, how) : page.keyboard.press(how));
    await page.getByRole("button", { name: "Cancelling…" }).waitFor();
    resolve();
    await page.locator("dialog").waitFor({ state: "detached" });
    expect([await deployment.rows("datasets"), new URL(page.url()).hash]).toEqual([[], "#/datasets"]);
  },
);

test("a sample set takes one click, and a second click opens the same one", async () => {
  const page = await open();
  await screenshot(page, "datasets-empty");
  await press(page, "Add a sample set");
  await page.getByRole("heading", { name: "general-starter" }).waitFor();
  await page.goBack();
  await press(page, "Add a sample set");
  await page.getByRole("heading", { name: "general-starter" }).waitFor();
  await page.goto(`${deployment.server.url}/#/evaluations/new?program=math`);
  await press(page, "Add a sample set");
  await page.getByRole("button", { name: "Start the evaluation" }).waitFor();
  expect((await deployment.api.get("/v1/datasets")).body.data).toMatchObject([
    { task: "general", item_count: 60 },
    { task: "math", item_count: 60 },
  ]);
});

test("items are added by hand and from a file, and removed", async () => {
  await deployment.api.post("/v1/datasets?name=puzzles&task=game24", [{ problem: "4 9 10 13" }]);
  const page = await open("/datasets/puzzles");
  await press(page, "Add an item");
  await page.getByLabel("Problem").fill("No numbers here");
  await press(page, "Add");
  expect(await faultAt(page, "Problem")).not.toMatch(/Row|problem:/);
  await screenshot(page, "dataset-add");
  await page.getByLabel("Problem").fill("8 3 8 3");
  await page.getByRole("dialog").getByLabel("Split").selectOption("test");
  await press(page, "Add");
  await page.getByRole("cell", { name: "8 3 8 3" }).waitFor();

  await choose(page, "more.csv", "puzzle\n1 2 3 4", "Add a file");
  await page.getByText("The file has 1 item").waitFor();
  await press(page, "Import");
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.getByRole("cell", { name: "1 2 3 4" }).waitFor();

  await press(page, "Remove the item");
  await press(page, "Remove");
  await page.getByRole("cell", { name: "4 9 10 13" }).waitFor({ state: "detached" });
  expect(await items("puzzles")).toMatchObject([{ problem: "8 3 8 3", split: "test" }, { problem: "1 2 3 4" }]);
});

test("the items past the first ones can be loaded", async () => {
  await deployment.api.post("/v1/datasets?name=many", wordProblems({ count: 251 }));
  const page = await open("/datasets/many");
  await page.getByText("the first 250 of 251").waitFor();
  await press(page, "Load more");
  await page.getByText("the first 250 of 251").waitFor({ state: "detached" });
});

test("a file is previewed, an item is edited, and the dataset is closed to feedback", async () => {
  const page = await open();
  const quiz = "id,question,A,B,C,answer\n1,Which is a metal?,Zinc,Chalk,Cork,1\n2,Which lays eggs?,Goat,Goose,Horse,2";
  await choose(page, "quiz.csv", quiz);
  await page.getByText("set “Choice answers” to “Count from 1”").waitFor();
  await page.getByText("More options").click();
  await screenshot(page, "dataset-preview");
  await page.getByLabel("Choice answers").selectOption("from_1");
  await press(page, "Import");
  await page.getByText("Imported 2 items").waitFor();

  await page.getByRole("button", { name: "Edit the item" }).first().click();
  expect(await page.getByLabel("Expected answer").inputValue()).toBe("A");
  await page.getByLabel("Expected answer").fill("C");
  await screenshot(page, "dataset-edit");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("cell", { name: "C", exact: true }).waitFor();

  await page.getByLabel("through feedback").click();
  await expect.poll(async () => (await deployment.api.get("/v1/datasets/quiz")).body.accepts_feedback).toBe(false);
  await page.reload();
  await page.getByText("How its file was read").click();
  await page.getByText("a position that counts from 1").waitFor();
  await screenshot(page, "dataset-reading");
});
