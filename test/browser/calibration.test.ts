import { expect, test } from "vitest";
import { boxes, evaluated, problemOf } from "../calibrations/support.ts";
import { Deployment } from "../runs/deployment.ts";
import { openConsole, screenshot } from "./harness.ts";

const deployment = new Deployment();

test("a version is calibrated, shows its cuts, and its runs show their reliability", async () => {
  await evaluated(deployment, boxes(14, 10));
  const page = await openConsole(deployment.server, deployment.tenant.apiKey, "/programs/general/versions/2");
  await page.getByRole("tab", { name: "Calibration" }).click();
  await page.getByRole("button", { name: "Calibrate" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Allowed risk").fill("200");
  await dialog.getByRole("button", { name: "Calibrate" }).click();
  await dialog.getByText("Give a risk above 0% and below 100%.").waitFor();
  await dialog.getByLabel("Allowed risk").fill("25");
  await dialog.getByRole("button", { name: "Calibrate" }).click();
  await page.getByRole("img", { name: "Risk against the share of runs passed" }).waitFor();
  expect(await page.getByRole("row", { name: "Chosen" }).innerText()).toMatch(/58\.3%\s+0 of 14\s+19\.3%/);
  await screenshot(page, "calibration");

  const run = await deployment.solve({ problem: problemOf(500) });
  await page.goto(`${deployment.server.url}/#/runs/${run.id}`);
  await page.getByText("Of 14 answers with this evidence in the calibration, 100% were right").waitFor();
  const checked = await deployment.solve({ problem: problemOf(500), draft: "601" });
  await page.goto(`${deployment.server.url}/#/runs/${checked.id}`);
  await page.getByText("The draft is contradicted").waitFor();
  await screenshot(page, "run-draft");
});
