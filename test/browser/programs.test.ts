import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { Deployment } from "../runs/deployment.ts";
import { faultAt, openConsole, screenshot } from "./harness.ts";
import { expectMarkupAsText, MARKUP } from "./markup.ts";

const deployment = new Deployment();
const read = async (path: string) => (await deployment.api.get(`/v1/programs/${path}`)).body;
const openVersion = () => openConsole(deployment.server, deployment.tenant.apiKey, "/programs/general/versions/1");
const tab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
const save = (page: Page) => page.getByRole("button", { name: "Save as a new version" }).click();
const code = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

async function retype(editor: Locator, text: string): Promise<void> {
  await editor.press("ControlOrMeta+a");
  await editor.page().keyboard.insertText(text);
}

test("an edited instruction becomes a version, shows as a diff and as text, and goes live only when asked", async () => {
  const page = await openConsole(deployment.server, deployment.tenant.apiKey, "/programs");
  await page.getByRole("link", { name: "math" }).waitFor();
  await screenshot(page, "programs");
  await page.getByRole("link", { name: "math" }).click();
  await page.getByRole("link", { name: "Edit the live version" }).click();
  const proposer = page.getByRole("region", { name: "proposer" });
  await proposer.getByRole("button", { name: "Edit" }).click();
  const { config } = await read("math/versions/1");
  const instruction = `${config.roles.proposer.instruction.replace(/^\w+/, "Carefully")} ${MARKUP}`;
  await proposer.getByLabel("Instruction").fill(instruction);
  await page.getByLabel("Note").fill("Ask for more care");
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

test("a setting, a demo and a check become one version, and each refusal is shown at its field", async () => {
  const page = await openVersion();
  const scripts = async (): Promise<number> =>
    page.evaluate(
      "performance.getEntriesByType('resource').filter(({ name }) => name.includes('mount-editor')).length",
    );
  const direct = page.getByRole("region", { name: "direct" });
  await direct.waitFor();
  expect(await scripts()).toBe(0);
  await direct.getByRole("button", { name: "Edit" }).click();
  await direct.getByRole("button", { name: "Add a demo" }).click();
  await code(page, "Demos").getByText('"answer": ""').waitFor();
  expect(await scripts()).toBe(1);
  await tab(page, "Settings");
  await page.getByLabel("Most solutions").fill("41");
  await screenshot(page, "version-settings");
  await tab(page, "Check");
  await code(page, "Own check").fill("function check(problem, answer) {");

  await save(page);
  expect(await faultAt(direct, "Demos")).toMatch(/^Entry \d: input.problem is required.$/);
  await direct.locator(".cm-lintRange-error").first().waitFor();
  await screenshot(page, "version-demos");
  const demos = [{ input: { problem: "What is 2 + 2?" }, output: { answer: "4" } }];
  await retype(code(page, "Demos"), JSON.stringify(demos));
  await save(page);
  expect(await faultAt(page, "Most solutions")).toBe("Give at most 40.");
  await page.getByLabel("Most solutions").fill("3");
  await save(page);
  expect(await faultAt(page, "Own check")).toMatch(/^It does not compile/);
  const check = 'function check(problem, answer) { return answer !== "0" || "Not zero."; }';
  await screenshot(page, "version-check");
  await retype(code(page, "Own check"), check);
  await tab(page, "Changes");
  await page.getByRole("heading", { name: "cr.max_solutions" }).waitFor();
  await save(page);

  await page.getByRole("heading", { name: "general, version 2" }).waitFor();
  const { config } = await read("general/versions/1");
  Object.assign(config.roles.direct, { demos });
  Object.assign(config.cr, { max_solutions: 3 });
  Object.assign(config.task, { check });
  expect((await read("general/versions/2")).config).toEqual(config);
});

test("the whole configuration is edited as JSON, in step with the fields, and tried without going live", async () => {
  const page = await openVersion();
  await tab(page, "Configuration");
  await code(page, "Configuration").getByText('"strategy"').waitFor();
  await screenshot(page, "version-configuration");
  await retype(code(page, "Configuration"), '{"cr": {"branches": 9');
  await tab(page, "Settings");
  expect(await faultAt(page, "Configuration")).toMatch(/^This is not JSON/);
  await code(page, "Configuration").press("ControlOrMeta+End");
  await page.keyboard.type("}}");
  await save(page);
  expect(await faultAt(page, "Configuration")).toBe("cr › branches: Give at most 8.");
  expect(await page.locator(".cm-lintRange-error").textContent()).toBe("9");
  await tab(page, "Settings");
  expect(await page.getByLabel("Branches").inputValue()).toBe("9");
  await page.getByLabel("Branches").fill("2");
  await page.getByRole("button", { name: "Save and try" }).click();
  await page.waitForURL(/#\/\?program=general&version=2$/);
  expect((await read("general/versions/2")).config.cr.branches).toBe(2);
  expect((await read("general")).live_version).toBe(1);
});

test("leaving with an unsaved edit asks first, by a link, Back, a reload or signing out", async () => {
  const page = await openVersion();
  const asked: string[] = [];
  let leaves = false;
  page.on("dialog", (question) => {
    asked.push(question.type());
    return leaves ? question.accept() : question.dismiss();
  });
  const cot = page.getByRole("region", { name: "cot", exact: true });
  await cot.getByRole("button", { name: "Edit" }).click();
  await cot.getByLabel("Instruction").fill("Think twice.");
  const ways = [
    () => page.evaluate("history.back()"),
    () => page.getByRole("link", { name: "Datasets" }).click(),
    () => page.getByRole("button", { name: "Sign out" }).click(),
    () => page.evaluate("location.reload()"),
  ];
  for (const [index, leave] of ways.entries()) {
    await leave();
    await expect.poll(() => asked.length).toBe(index + 1);
    expect(await page.evaluate("location.hash")).toBe("#/programs/general/versions/1");
  }
  expect(asked).toEqual(["confirm", "confirm", "confirm", "beforeunload"]);
  await tab(page, "Calibration");
  await tab(page, "Instructions");
  expect(await cot.getByLabel("Instruction").inputValue()).toBe("Think twice.");

  leaves = true;
  await page.getByRole("link", { name: "Datasets" }).click();
  await page.getByText("No datasets yet").waitFor();
  await page.getByRole("link", { name: "Programs" }).click();
  await page.getByRole("link", { name: "math" }).waitFor();
  expect(asked).toHaveLength(5);
});
