import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import { Deployment } from "../runs/deployment.ts";
import { chain, PEARS, program } from "../support/solutions.ts";
import { openConsole, screenshot } from "./harness.ts";
import { expectMarkupAsText, MARKUP } from "./markup.ts";

const cairn = new Deployment();
const open = (path?: string) => openConsole(cairn.server, cairn.tenant.apiKey, path);
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const result = (page: Page) => page.getByRole("region", { name: "Result" });
const runs = async () => (await cairn.api.get("/v1/runs")).body.data;

async function solve(page: Page) {
  await press(page, "Solve");
  await result(page).getByRole("button", { name: "Receipt" }).waitFor();
  return cairn.read((await runs())[0]);
}

async function upload(page: Page, files: Record<string, Buffer>): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Upload documents")]);
  await chooser.setFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "text/plain" })));
}

test("documents are pasted and uploaded, and still apply to a follow-up and to the one after it", async () => {
  const documents = [
    { id: "document", text: `The limit for bicycles is 700 dollars. ${MARKUP}` },
    { id: "Café-terms-2", text: "The limit for cameras is 300 dollars. Café staff pay half." },
  ];
  const page = await open();
  await field(page, "Problem").fill("What is the limit for bicycles?");
  await press(page, "Paste a document");
  await field(page, "Document 1").fill(documents[0].text);
  await upload(page, {
    "Café terms (2).txt": Buffer.from(documents[1].text, "latin1"),
    "scan.pdf": Buffer.from("%PDF-1.7"),
  });
  await page.getByText("scan.pdf is not a text file").waitFor();
  expect(await solve(page)).toMatchObject({ answer: expect.stringContaining("700"), problem: { documents } });
  await result(page).getByText("Document document").click();
  await expectMarkupAsText(page);
  await screenshot(page, "documents");

  for (const [thing, limit] of [
    ["cameras", "300"],
    ["bicycles", "700"],
  ]) {
    const text = `What is the limit for ${thing}?`;
    await page.getByLabel("Follow-up").fill(text);
    await press(page, "Ask");
    await result(page).filter({ hasText: text }).getByRole("button", { name: "Receipt" }).waitFor();
    const run = await cairn.read((await runs())[0]);
    expect(run).toMatchObject({ answer: expect.stringContaining(limit), problem: { text, documents } });
  }
  expect(await runs()).toHaveLength(3);
});

test("choices and a draft are sent, and a draft is checked whatever strategy was chosen", async () => {
  cairn.model = ({ body }) => (readPrompt(body.messages).outputs.includes("program") ? program() : chain());
  const page = await open();
  await field(page, "Problem").fill(PEARS);
  await page.getByLabel("Strategy").selectOption("cot");
  await press(page, "Choices");
  await field(page, "Choices").fill("56\n\n 57 \n72\n");
  await press(page, "Draft");
  await field(page, "Draft").fill("B");
  expect(await solve(page)).toMatchObject({
    problem: { text: PEARS, choices: ["56", "57", "72"] },
    draft: { verdict: "confirmed" },
  });
  await result(page).getByText("your draft and a program").waitFor();
  expect(await result(page).getByRole("listitem").allTextContents()).toEqual(["56", "57", "72"]);
  await screenshot(page, "choices");
});

test("an answer schema is sent, and what cannot be sent is refused with its cause and kept", async () => {
  const schema = { type: "object", properties: { coins: { type: "integer" } }, required: ["coins"] };
  const page = await open();
  await field(page, "Problem").fill(
    "Ada starts with 9 coins. On day 1, Ada finds 3 more. How many coins does Ada have after day 1?",
  );
  await press(page, "Answer schema");
  await field(page, "Answer schema").fill("{type: object}");
  await press(page, "Solve");
  await page.getByText("The answer schema is not JSON").waitFor();
  await field(page, "Answer schema").fill(JSON.stringify(schema));
  await page.getByLabel("Program").selectOption("math");
  await press(page, "Solve");
  await page.getByText("The program math takes no documents, choices or schema").waitFor();
  await page.getByLabel("Program").selectOption("general");
  expect(await solve(page)).toMatchObject({ problem: { answer_schema: schema }, output: { coins: 12 } });
});

test("a link chooses a version that is not live, which runs with its own strategy", async () => {
  await cairn.api.post("/v1/programs/math/versions", { config: { strategy: "direct" }, note: "Quick" });
  cairn.model = () => "Answer: 4";
  const page = await open("/?program=math&version=2");
  await page.getByRole("option", { name: "v2: Quick" }).waitFor({ state: "attached" });
  await field(page, "Problem").fill("What is twice two?");
  expect(await solve(page)).toMatchObject({ program: "math", version: 2, strategy: "direct" });
  await page.getByLabel("Program").selectOption("general");
  expect(await page.getByLabel("Version").inputValue()).toBe("");
});

test("a connection that drops makes one run, also when the user tries again, and the next Solve makes another", async () => {
  const page = await open();
  let isDropping = true;
  const keys: string[] = [];
  await page.route("**/v1/runs", async (route) => {
    keys.push(route.request().headers()["idempotency-key"]);
    const response = await route.fetch();
    await (isDropping ? route.abort("connectionreset") : route.fulfill({ response }));
  });
  await press(page, "Game of 24");
  await press(page, "Solve");
  await page.getByText("The server cannot be reached").waitFor();
  isDropping = false;
  await solve(page);
  expect([keys.length, new Set(keys).size, (await runs()).length]).toEqual([4, 1, 1]);
  await press(page, "Solve");
  await expect.poll(runs).toHaveLength(2);
});
