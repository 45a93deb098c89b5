import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { wordProblems } from "../../evals/generators/word-problems.ts";
import { Deployment } from "../runs/deployment.ts";
import { openConsole, screenshot } from "./harness.ts";
import { expectMarkupAsText, MARKUP } from "./markup.ts";

const deployment = new Deployment();

async function upload(name: string, rows: unknown[][]): Promise<Page> {
  const csv = rows.map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(",")).join("\n");
  const page = await openConsole(deployment.server, deployment.tenant.apiKey, "/datasets");
  await page.getByText("No datasets yet").waitFor();
  await page.getByRole("button", { name: "Upload a file" }).click();
  await page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(csv) });
  await page.getByRole("button", { name: "Upload", exact: true }).click();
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

test("a refused file lists its columns, and is taken once they are named", async () => {
  const page = await upload("quiz.csv", [
    ["Frage", "Antwort"],
    ["What is 2 + 2?", "4"],
  ]);
  expect(await page.getByRole("alert").textContent()).toMatch(/Frage.*Antwort/);
  await page.getByLabel("Problem column").fill("Frage");
  await page.getByLabel("Expected column").fill("Antwort");
  await screenshot(page, "dataset-refused");
  await page.keyboard.press("Enter");
  await page.getByText("Imported 1 item").waitFor();
  const { data } = (await deployment.api.get("/v1/datasets/quiz/items")).body;
  expect(data).toMatchObject([{ problem: "What is 2 + 2?", expected: "4" }]);
});

test("a file is previewed, an item is edited, and the dataset is closed to feedback", async () => {
  const page = await openConsole(deployment.server, deployment.tenant.apiKey, "/datasets");
  await page.getByRole("button", { name: "Upload a file" }).click();
  const buffer = Buffer.from(
    "id,question,A,B,C,answer\n1,Which is a metal?,Zinc,Chalk,Cork,1\n2,Which lays eggs?,Goat,Goose,Horse,2",
  );
  await page.getByLabel("File", { exact: true }).setInputFiles({ name: "quiz.csv", mimeType: "text/csv", buffer });
  await page.getByRole("button", { name: "Preview" }).click();
  await page.getByText("The file leaves it open").waitFor();
  await screenshot(page, "dataset-preview");
  await page.getByLabel("Name the columns myself").check();
  await page.getByLabel("Choice answers").selectOption("from_1");
  await page.getByRole("button", { name: "Upload", exact: true }).click();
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
