import { expect, test } from "vitest";
import { wordProblems } from "../../evals/generators/word-problems.ts";
import { cairnJson } from "../cli/command.ts";
import { Deployment } from "../runs/deployment.ts";
import { openConsole, screenshot } from "./harness.ts";

const cairn = new Deployment();

test("from an example to a rollout on one's own data, by clicks alone, and the optimizer's command runs as given", async () => {
  const page = await openConsole(cairn.server, cairn.tenant.apiKey);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).last().click();
  const follow = (name: string) => page.getByRole("link", { name, exact: true }).last().click();
  const tab = (name: string) => page.getByRole("tab", { name }).click();

  await press("Word problem");
  await press("Solve");
  await page.getByRole("region", { name: "Result" }).getByText("Checked", { exact: true }).waitFor();

  const rows = wordProblems({ count: 24, seed: 3, level: "medium" }).map(
    ({ problem, expected }) => `${problem};${expected}`,
  );
  const buffer = Buffer.from(["Aufgabe;Ergebnis", ...rows].join("\n"));
  await follow("Datasets");
  await press("Upload a file");
  await page.getByLabel("File", { exact: true }).setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer });
  await page.getByRole("group", { name: "Problem columns" }).getByLabel("Aufgabe").check();
  await page.getByLabel("Answer column").selectOption("Ergebnis");
  await page.getByText("The file has 24 items").waitFor();
  await press("Import");

  await follow("Evaluate");
  await press("Start the evaluation");
  await page.getByText("Conclusion", { exact: true }).waitFor();
  await page.getByRole("table", { name: "Arms", exact: true }).getByRole("link").last().click();

  await tab("Settings");
  await page.getByLabel("Strategy", { exact: true }).and(page.locator("select")).selectOption("cr");
  await press("Save as a new version");
  await page.getByRole("heading", { name: "From version 1 to 2" }).waitFor();

  await tab("Calibration");
  await press("Calibrate");
  await follow("Start one.");
  await press("Start the evaluation");
  await page.getByText("Conclusion", { exact: true }).waitFor();
  await page.getByRole("table", { name: "Arms", exact: true }).getByRole("link").last().click();
  await tab("Calibration");
  await press("Calibrate");
  await page.getByLabel("Allowed risk").fill("25");
  await press("Calibrate");
  await page.getByRole("row", { name: "Chosen" }).waitFor();

  await press("Start a rollout");
  await press("Start");
  await press("Promote");
  await page.getByRole("dialog").getByRole("button", { name: "Promote" }).click();
  await page.getByText("Promoted by hand.").waitFor();
  const run = await cairn.solve({ problem: rows[0]?.split(";")[0] });
  expect(run).toMatchObject({ version: 2, strategy: "cr", reliability: { items: 24 } });

  await follow("Programs");
  await follow("general");
  const command = String(await page.getByText("--dataset mine").textContent());
  await screenshot(page, "program-optimize");
  const place = {
    folder: import.meta.dirname,
    env: { CAIRN_URL: cairn.server.url, CAIRN_API_KEY: cairn.tenant.apiKey },
  };
  const report = await cairnJson(place, ...command.replace("npm run -s cairn -- ", "").split(" "), "--yes");
  await follow("Optimizations");
  await follow("general@2");
  await page.getByText(report.reason).waitFor();
}, 240_000);
