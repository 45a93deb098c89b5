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
    ["Question", "Answer", "Context"],
    [MARKUP, "007", MARKUP],
    ...stories,
  ]);
  await page.getByText("Imported 8 items").waitFor();
  await page.getByText('The column "context" went to metadata').waitFor();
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
