import { expect, test } from "vitest";
import { advises, COT, DIRECT, ended, inProse, isGrading, start, UNAVAILABLE } from "../evaluations/support.ts";
import { Deployment } from "../runs/deployment.ts";
import { simulated } from "../runs/models.ts";
import { openConsole, screenshot } from "./harness.ts";

const cairn = new Deployment();

test("a grader is set on a version, and an evaluation in which nothing ran is retried until it is whole", async () => {
  const page = await openConsole(cairn.server, cairn.tenant.apiKey, "/programs/general/versions/1");
  await page.getByRole("tab", { name: "Grader" }).click();
  await page.getByLabel("Rubric").fill('Says "router".');
  await screenshot(page, "version-grader");
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await page.getByRole("heading", { name: "general, version 2" }).waitFor();

  cairn.model = () => UNAVAILABLE;
  const path = await start(cairn, inProse(6), { arms: [{ ...DIRECT, version: 2 }, COT], concurrency: 4 });
  const { id } = await ended(cairn, path);
  await page.goto(`${cairn.server.url}/#/evaluations/${id}`);
  await page.getByText("Nothing ran to a grade").waitFor();
  await page.getByText("There is nothing to compare").waitFor();
  await screenshot(page, "evaluation-nothing-ran");

  const retry = async (runs: string): Promise<void> => {
    await page.getByRole("button", { name: `Retry ${runs}` }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Retry", exact: true }).click();
  };
  let gradings = 0;
  cairn.model = (request) => {
    if (!isGrading(request)) return advises(request);
    return gradings++ === 0 ? "Hard to say." : simulated()(request);
  };
  await retry("12 runs");
  await page.getByText("This leaves out 1 item").waitFor();
  await page.getByRole("tab", { name: "All items" }).click();
  await page.getByText("Grader: The answer has all").first().waitFor();
  await screenshot(page, "evaluation-graded");
  await retry("1 run");
  await page.getByText("graded 12 of 12 answers").waitFor();
  expect(await page.getByRole("button", { name: /^Retry/ }).count()).toBe(0);
});
