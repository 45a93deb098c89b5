import { expect, test } from "vitest";
import { Deployment } from "../runs/deployment.ts";
import { faultAt, openConsole, screenshot } from "./harness.ts";

const cairn = new Deployment();
const open = (path: string) => openConsole(cairn.server, cairn.tenant.apiKey, path);

test("a refused value is explained at its field, in the form's words and units, until it is edited", async () => {
  await cairn.api.post("/v1/datasets?name=quiz", [{ problem: "What is 2 + 2?", expected: "4" }]);
  await cairn.api.post("/v1/programs/general/versions", { config: { strategy: "cr" } });
  const page = await open("/evaluations/new");
  await page.getByLabel("Runs at a time").fill("99");
  await page.getByRole("button", { name: "Start the evaluation" }).click();
  expect(await faultAt(page, "Runs at a time")).toBe("Give at most 32.");
  expect(await page.locator(":focus").inputValue()).toBe("99");
  await page.getByLabel("Runs at a time").fill("2");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await page.getByLabel("Most calls").fill("1.5");
  await page.keyboard.press("Enter");
  expect(await faultAt(page, "Most calls")).toBe("Give a whole number.");
  await screenshot(page, "form-fault");

  await page.goto(`${cairn.server.url}/#/programs/general/versions/2`);
  await page.getByRole("button", { name: "Start a rollout" }).click();
  await page.getByLabel("Deadline").fill("365");
  await page.keyboard.press("Enter");
  expect(await faultAt(page, "Deadline")).toBe("Give at most 90.");

  await page.goto(`${cairn.server.url}/#/programs`);
  await page.getByRole("button", { name: "New program" }).click();
  await page.getByLabel("Name").fill("my program");
  await page.keyboard.press("Enter");
  expect(await faultAt(page, "Name")).toMatch(/^Use 1 to 64 letters/);
});

test("refusals of a document and of feedback are shown at their own fields", async () => {
  const page = await open("/");
  await page.getByLabel("Problem").fill("What is 2 + 2?");
  await page.getByRole("button", { name: "Paste a document" }).click();
  await page.getByLabel("Document 1", { exact: true }).fill("A note.");
  await page.getByLabel("Its name").fill("a b!");
  await page.getByRole("button", { name: "Solve" }).click();
  expect(await faultAt(page, "Its name")).toMatch(/^A document's id starts/);

  await cairn.api.post("/v1/datasets?name=marked", [{ problem: "What is 2 + 2?", expected: "4" }]);
  const run = await cairn.solve({ problem: "Factor 12 into primes.", strategy: "cot" });
  await page.goto(`${cairn.server.url}/#/runs/${run.id}`);
  await page.getByRole("button", { name: "Wrong" }).click();
  await page.getByLabel("Add the case to a dataset").selectOption("marked");
  await page.getByRole("button", { name: "Save feedback" }).click();
  expect(await faultAt(page, "The right answer")).toMatch(/^Give the right answer/);
});

test("a version that is picked in the Playground runs with its own strategy", async () => {
  const { version } = (await cairn.api.post("/v1/programs/general/versions", { config: { strategy: "pal" } })).body;
  const page = await open("/");
  await page.getByLabel("Problem").fill("Factor 12 into primes.");
  await page.getByLabel("Version").selectOption(String(version));
  const started = page.waitForRequest((request) => request.method() === "POST" && request.url().endsWith("/v1/runs"));
  await page.getByRole("button", { name: "Solve" }).click();
  expect((await started).postDataJSON()).not.toHaveProperty("strategy");
});
