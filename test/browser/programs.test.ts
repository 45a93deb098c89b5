import { expect, test } from "vitest";
import { Deployment } from "../runs/deployment.ts";
import { openConsole, screenshot } from "./harness.ts";
import { expectMarkupAsText, MARKUP } from "./markup.ts";

const deployment = new Deployment();
const read = async (path: string) => (await deployment.api.get(`/v1/programs/${path}`)).body;

test("an edited instruction becomes a version, shows as a diff and as text, and goes live only when asked", async () => {
  const page = await openConsole(deployment.server, deployment.tenant.apiKey, "/programs");
  await page.getByRole("link", { name: "math" }).waitFor();
  await screenshot(page, "programs");
  await page.getByRole("link", { name: "math" }).click();
  await page.getByRole("link", { name: "Edit the live version" }).click();
  const proposer = page.getByRole("region", { name: "proposer" });
  await proposer.getByRole("button", { name: "Edit" }).click();
  await page.getByRole("button", { name: "Save as a new version" }).click();
  await page.getByText("The instruction is as it was.").waitFor();
  const { config } = await read("math/versions/1");
  const instruction = `${config.roles.proposer.instruction.replace(/^\w+/, "Carefully")} ${MARKUP}`;
  await proposer.getByLabel("Instruction").fill(instruction);
  await proposer.getByLabel("Note").fill("Ask for more care");
  await screenshot(page, "version-edit");
  await page.keyboard.press("Enter");

  await page.getByRole("heading", { name: "roles.proposer.instruction" }).waitFor();
  expect(await page.locator("ins").allTextContents()).toEqual(["Carefully", ` ${MARKUP}`]);
  await expectMarkupAsText(page);
  await screenshot(page, "version-changes");
  await page.getByRole("tab", { name: "Instructions" }).click();
  await proposer.waitFor();
  await expectMarkupAsText(page);
  config.roles.proposer.instruction = instruction;
  expect(await read("math/versions/2")).toMatchObject({ parent: 1, note: "Ask for more care", config });
  expect((await read("math")).live_version).toBe(1);

  await page.getByRole("button", { name: "Make live" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Make live" }).click();
  await page.getByText("Live", { exact: true }).waitFor();
  expect((await read("math")).live_version).toBe(2);
  await page.getByRole("link", { name: "Versions" }).click();
  await page.getByRole("link", { name: "Version 2 Live" }).waitFor();
  await screenshot(page, "program");
});

test("a version is not made live over someone else's change without saying so", async () => {
  for (const strategy of ["cot", "cr"])
    await deployment.api.post("/v1/programs/math/versions", { config: { strategy } });
  const page = await openConsole(deployment.server, deployment.tenant.apiKey, "/programs/math/versions/2");
  await page.getByRole("button", { name: "Make live" }).click();
  await deployment.api.put("/v1/programs/math/live", { version: 3 });
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: "Make live" }).click();
  await dialog.getByRole("alert").waitFor();
  await dialog.getByText("It replaces version 3").waitFor();
  expect((await read("math")).live_version).toBe(3);
});

test("a role shows its effort", async () => {
  await deployment.api.post("/v1/programs/math/versions", { config: { roles: { cot: { effort: "low" } } } });
  const page = await openConsole(deployment.server, deployment.tenant.apiKey, "/programs/math/versions/2");
  await page.getByRole("tab", { name: "Instructions" }).click();
  const settings = page.getByRole("region", { name: "cot" }).getByText("temperature");
  expect(await settings.textContent()).toContain("tokens · effort low · 0 demos");
});
