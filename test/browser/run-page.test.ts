import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import type { Run } from "../../src/service/runs/schemas.ts";
import { Deployment } from "../runs/deployment.ts";
import { answers, invalid, misses, proposes, VALID } from "../support/script.ts";
import { chain, PEARS } from "../support/solutions.ts";
import { openConsole, screenshot } from "./harness.ts";

const cairn = new Deployment();
const open = (run: Run, apiKey = cairn.tenant.apiKey) => openConsole(cairn.server, apiKey, `/runs/${run.id}`);
const result = (page: Page) => page.getByRole("region", { name: "Result" });

/** Offers each of `replies` in turn, rejects any step with the word "guess", and then answers from `s1`. */
async function solveInSteps(replies: string[][], answer: string): Promise<Run> {
  await cairn.useStepsMode();
  cairn.model = ({ body }) => {
    const { inputs, outputs } = readPrompt(body.messages);
    if (outputs.includes("proposed_steps")) return proposes(...(replies.shift() ?? []));
    if (outputs.includes("verdict")) return inputs.candidate_step?.includes("guess") ? invalid("Unfounded.") : VALID;
    return replies.length > 0 ? misses("More.") : answers(answer, "s1");
  };
  return cairn.solve({ problem: PEARS, strategy: "cr" });
}

test("a run whose answer was refuted says so, and speaks of no limit", async () => {
  cairn.model = () => chain();
  await cairn.api.post("/v1/programs/general/versions", { config: { task: { check: '() => "It must be even."' } } });
  const run = await cairn.solve({ problem: PEARS, strategy: "cot", version: 2 });
  expect(run.stop_reason).toBe("refuted");
  const page = await open(run);
  await result(page).getByText("A check refuted its answer").waitFor();
  expect(await result(page).textContent()).toMatch(/Why it was refuted.*It must be even\./);
  expect(await result(page).textContent()).not.toMatch(/limit|missing/);
  await screenshot(page, "refuted");
});

test("a judged run whose steps a checker passed is explained by that", async () => {
  const run = await solveInSteps([["c1: 6 * 12 - 15 = 57 | uses: none"]], "Most of them");
  expect(run).toMatchObject({ verification: "judged", steps: [{ verified_by: "checker+model" }] });
  const page = await open(run);
  await result(page).getByText("A checker passed its steps, but only a model judged").waitFor();
});

test("a rejected step links to the candidate that it cites, in its own reply", async () => {
  const reply = (fact: string, guess: string): string[] => [
    `c1: ${fact} | uses: none`,
    `c2: My guess is ${guess}. | uses: none`,
    `c3: So they are ${guess}. | uses: c1, c2`,
  ];
  const run = await solveInSteps([reply("Pears bruise.", "ripe"), reply("Boxes hold pears.", "green")], "Most");
  const page = await open(run);
  const chosen = page.getByRole("region", { name: "The chosen step" });
  await page.locator(".node", { hasText: "So they are green." }).click();
  expect(await chosen.getByRole("button").allTextContents()).toEqual(["s2", "c2", "c2"]);
  await screenshot(page, "cited");
  await chosen.locator(".reason").getByRole("button", { name: "c2" }).click();
  await chosen.getByText("My guess is green.").waitFor();
  expect(await chosen.locator("code").first().textContent()).toBe("c2");

  await page.getByRole("tab", { name: "Steps" }).click();
  await page.getByRole("article").filter({ hasText: "So they are ripe." }).getByRole("button").last().click();
  expect(await page.locator("article:focus").textContent()).toContain("My guess is ripe.");
});

async function giveVerdict(page: Page, verdict: "Right" | "Wrong", fill = async (): Promise<unknown> => null) {
  await page.getByRole("button", { name: verdict, exact: true }).click();
  await fill();
  await page.getByRole("button", { name: "Save feedback" }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** A run that answered 57 and was added to the dataset `cases` as right. */
async function runInDataset(): Promise<Run> {
  cairn.model = () => chain();
  await cairn.api.post("/v1/datasets?name=cases", [{ problem: "Why?", expected: "Because." }]);
  const run = await cairn.solve({ problem: PEARS, strategy: "cot" });
  await cairn.api.post(`/v1/runs/${run.id}/feedback`, { score: 1, dataset: "cases" });
  return run;
}

const cases = async () => (await cairn.api.get("/v1/datasets/cases/items")).body.data.slice(1);

test("the feedback form holds what was saved, and saving again loses none of it", async () => {
  cairn.model = () => chain();
  const run = await cairn.solve({ problem: PEARS, strategy: "cot" });
  const given = { score: 0, expected: { good: 56 }, comment: "One was lost.", reviewer: "Ann" };
  await cairn.api.post(`/v1/runs/${run.id}/feedback`, given);
  const page = await open(run);
  await giveVerdict(page, "Wrong", async () => {
    const fields = await page.getByRole("dialog").getByRole("textbox").all();
    expect(await Promise.all(fields.map((field) => field.inputValue()))).toEqual(['{"good":56}', given.comment, "Ann"]);
  });
  expect((await cairn.read(run)).feedback).toMatchObject(given);
});

test("a corrected verdict corrects the dataset's item, both ways, and the item can be withdrawn", async () => {
  const page = await open(await runInDataset());
  await giveVerdict(page, "Wrong", async () => {
    await page.getByText("Saving corrects that item").waitFor();
    expect(await page.getByLabel("The right answer").inputValue()).toBe("");
    await page.getByLabel("The right answer").fill("56");
    await screenshot(page, "corrected");
  });
  expect(await cases()).toMatchObject([{ expected: "56" }]);
  await giveVerdict(page, "Right");
  expect(await cases()).toMatchObject([{ expected: "57" }]);
  await giveVerdict(page, "Wrong", async () => {
    await page.getByLabel("Add the case").selectOption("");
    expect(await page.getByLabel("Remove its item from cases").isChecked()).toBe(true);
  });
  expect(await cases()).toEqual([]);
});

test("a key that only runs corrects the item too", async () => {
  const { api_key } = (await cairn.api.post("/v1/keys", { scopes: ["run"] })).body;
  const page = await open(await runInDataset(), api_key);
  await giveVerdict(page, "Wrong", () => page.getByLabel("The right answer").fill("56"));
  expect(await cases()).toMatchObject([{ expected: "56" }]);
});
