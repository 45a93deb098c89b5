import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { EXAMPLES } from "../../console/pages/playground/examples.ts";
import { readPrompt } from "../../evals/simulator/prompt.ts";
import { Deployment } from "../runs/deployment.ts";
import { after, endless, QUESTION } from "../runs/models.ts";
import type { ModelHandler } from "../support/model-server.ts";
import { answers, invalid, proposes, VALID } from "../support/script.ts";
import { chain, PEARS, program } from "../support/solutions.ts";
import { openConsole, screenshot } from "./harness.ts";

const cairn = new Deployment();
const open = (path?: string) => openConsole(cairn.server, cairn.tenant.apiKey, path);
const result = (page: Page) => page.getByRole("region", { name: "Result" });

async function solve(page: Page, problem?: string): Promise<void> {
  if (problem) await page.getByLabel("Problem").fill(problem);
  else await page.getByRole("button", { name: "Game of 24" }).click();
  await page.getByRole("button", { name: "Solve" }).click();
}

/** Offers `steps`, rejects any with the word "guess", and answers. */
function scripted(steps: string[], reason: string, answer: string): ModelHandler {
  return ({ body }) => {
    const { inputs, outputs } = readPrompt(body.messages);
    if (outputs.includes("proposed_steps")) return proposes(...steps);
    if (!outputs.includes("verdict")) return answers(answer, "s1");
    return JSON.stringify(inputs).includes("guess") ? invalid(reason) : VALID;
  };
}

test("an example is solved, with its steps, transcript, request and receipt, and then followed up", async () => {
  const page = await open();
  await solve(page);
  await result(page).getByText("Proved", { exact: true }).waitFor();
  const [run] = (await cairn.api.get("/v1/runs")).body.data;
  expect(await result(page).textContent()).toContain(run.answer);
  expect(await page.locator(".node.supports").count()).toBe(3);
  await screenshot(page, "playground");

  await page.getByRole("tab", { name: "Transcript" }).click();
  await page.locator(".call summary").first().click();
  await page.getByRole("heading", { name: "Reply" }).waitFor();
  expect(await page.locator(".call").count()).toBe(run.usage.calls);
  await screenshot(page, "transcript");

  await page.getByRole("tab", { name: "Request" }).click();
  expect(await page.getByText("curl ").textContent()).toContain('"problem":"4 9 10 13"');
  expect(await page.content()).not.toContain(cairn.tenant.apiKey);

  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Receipt" }).click(),
  ]);
  const receipt = await cairn.api.get(`/v1/runs/${run.id}/receipt`);
  expect(JSON.parse(readFileSync(await file.path(), "utf8"))).toEqual(receipt.body);

  await page.getByLabel("Follow-up").fill("8 3 8 3");
  await page.getByRole("button", { name: "Ask" }).click();
  await page.getByRole("link", { name: "4 9 10 13" }).waitFor();
  expect((await cairn.api.get(`/v1/sessions/${run.session_id}`)).body.run_ids).toHaveLength(2);
});

test("solutions stand side by side, with where they agree and part, and what a model wrote in them stays text", async () => {
  const markup = "<b>bold</b>";
  const chains = [`${markup} Each box has 12.\nSo 6 * 12 = 74 pears, and 74 - 15 = 59 are good.\nAnswer: 59`, chain()];
  cairn.model = ({ body }) =>
    readPrompt(body.messages).outputs.includes("program") ? program() : (chains.shift() ?? "");
  const page = await open();
  await solve(page, PEARS);
  await result(page).getByText("Two solutions of different kinds").waitFor();
  const solutions = page.getByRole("region", { name: "Solutions" }).getByRole("article");
  expect(await solutions.allTextContents()).toEqual([
    expect.stringMatching(/^1\. ChainRefuted59/),
    expect.stringMatching(/^2\. ProgramGives the answer57/),
    expect.stringMatching(/^3\. ChainGives the answer57/),
  ]);
  expect(await page.locator(".node.supports").allTextContents()).toEqual(
    Array(3).fill(expect.stringContaining("Agreement")),
  );
  expect(await solutions.last().getByRole("listitem").allTextContents()).toEqual([
    "The crate holds 6 * 12 = 72 pears.Agrees with solution 2Parts from solution 1 here",
    "So 72 - 15 = 57 are good.Agrees with solution 2",
  ]);
  expect(await solutions.first().textContent()).toContain(markup);
  expect(await page.locator("main b").count()).toBe(0);
  await screenshot(page, "solutions");
});

test("the graph grows while the run goes on, and cancelling keeps its steps", async () => {
  cairn.model = after(1);
  const page = await open();
  await solve(page);
  await page.locator(".node").first().waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText("It was cancelled.").waitFor();
  expect(await page.locator(".node").count()).toBeGreaterThan(0);
  expect(await page.locator(".node.supports").count()).toBe(0);
});

test("markup in a problem and in a model's reply stays text, and LaTeX is set without being trusted", async () => {
  await cairn.useStepsMode();
  const markup = '<img src="/x" onerror="alert(1)"><script>alert(1)</script><b>bold</b>';
  const latex = String.raw`$\frac{x}{2}$ $\href{javascript:alert(1)}{a}$ $\pmb{b}$ $\phantom{c}$ $\def\a{\a}\a$`;
  cairn.model = scripted([`c1: Kim wrote ${markup}`, `c2: A guess ${markup}`], `No ${markup}`, `Kim ${markup}`);
  const page = await open();
  await solve(page, `Who wrote ${markup}? ${latex}`);
  await page.getByText("only a model checked").waitFor();
  await page.locator("math mfrac").waitFor();
  expect(await page.locator("math").count()).toBe(1);
  await screenshot(page, "markup");
  expect(await page.locator(".node.supports").textContent()).toContain("Only a model");
  expect(await page.locator(".node.rejected .reason").textContent()).toContain(`No ${markup}`);
  await page.getByRole("tab", { name: "Steps" }).click();
  await page.getByText("The answer rests on this").waitFor();
  for (const start of ["Who wrote", "Kim", "Kim wrote", "A guess", "No"]) {
    expect(await page.getByRole("main").textContent()).toContain(`${start} ${markup}`);
  }
  expect(await page.locator("main :is(img, script, b, [href^=javascript])").count()).toBe(0);
  await screenshot(page, "steps");
});

test("a problem is solved and its steps are read with the keyboard alone", async () => {
  const page = await open();
  const tabTo = async (selector: string) => {
    for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
      expect(presses).toBeLessThan(40);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".example");
  await page.keyboard.press("Enter");
  await tabTo("[type=submit]");
  await page.keyboard.press("Enter");
  await result(page).getByText("Proved", { exact: true }).waitFor();
  await tabTo(".node");
  await page.keyboard.press("End");
  const last = await page.locator("button.node .claim").last().textContent();
  await page.getByRole("region", { name: "The chosen step" }).getByText(last, { exact: true }).first().waitFor();
  await page.keyboard.press("Shift+Tab");
  await tabTo("[role=tab]");
  await page.keyboard.press("ArrowRight");
  await page.getByRole("tabpanel", { name: "Steps" }).waitFor();
});

test("in a graph of 200 steps none overlaps another, and the last can be reached", async () => {
  await cairn.useStepsMode();
  cairn.model = endless(({ index }) =>
    Array.from(
      { length: 10 },
      (_, place) => `Fact ${index}-${place} holds.${place ? ` | uses: c${Math.ceil(place / 2)}` : ""}`,
    ),
  );
  await cairn.api.post("/v1/programs/general/versions", { config: { cr: { candidates: 10 } } });
  const limits = { max_iterations: 20, max_calls: 400, max_tokens: 5_000_000 };
  const run = await cairn.solve({ ...QUESTION, version: 2, limits });
  const page = await open(`/runs/${run.id}`);
  await page.getByText("200 steps accepted").waitFor();
  // Each reply is a tree of ten steps, and its five leaves lead to the best effort.
  expect(await page.locator(".canvas > svg path").count()).toBe(180 + 100);
  const boxes = await page
    .locator("button.node")
    .evaluateAll((nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON()));
  const overlaps = boxes.filter((a) =>
    boxes.some((b) => a !== b && Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height),
  );
  expect([boxes.length, overlaps]).toEqual([200, []]);
  await page.locator(".node").first().click();
  await page.keyboard.press("End");
  await page.getByRole("region", { name: "The chosen step" }).getByText("s200", { exact: true }).waitFor();
  await page.getByRole("button", { name: "Zoom out" }).click();
  await screenshot(page, "200-steps");
});

test("a key that only runs can solve, and a revoked one is signed out", async () => {
  const { id, api_key } = (await cairn.api.post("/v1/keys", { scopes: ["run"] })).body;
  const page = await openConsole(cairn.server, api_key);
  await page.getByRole("textbox", { name: "Program" }).waitFor();
  await page.getByRole("button", { name: "Rota" }).click();
  await page.getByText("Only a key with the scope manage can add it").waitFor();
  await solve(page, '{"text": ');
  await page.getByText("starts like a JSON object").waitFor();
  await solve(page);
  await result(page).getByText("Proved", { exact: true }).waitFor();
  // The notice is shown once, so no request of the page that is left may be the one that is refused.
  await page.goto("about:blank");
  await cairn.api.delete(`/v1/keys/${id}`);
  await page.goto(cairn.server.url);
  await page.getByText("unknown or was revoked").waitFor();
  expect(await page.evaluate("sessionStorage.length + localStorage.length")).toBe(0);
});

test("the example of each built-in program runs, and under auto the route and its reason are shown", async () => {
  const page = await open();
  const answered = { game24: "13", general: /^97$/, math: /\b86$/, logic: /^True$/, code: "function transform" };
  await page.getByLabel("Strategy").selectOption("auto");
  for (const { label, program, problem } of EXAMPLES.slice(0, 5)) {
    await page.getByRole("button", { name: label }).click();
    await page.getByRole("button", { name: "Solve" }).click();
    await result(page)
      .filter({ hasText: `${program} v1` })
      .getByRole("button", { name: "Receipt" })
      .waitFor();
    const [listed] = (await cairn.api.get("/v1/runs")).body.data;
    const run = await cairn.read(listed);
    expect(run).toMatchObject({ program, problem, status: "completed" });
    expect(run.answer).toMatch(answered[program]);
    expect(await result(page).textContent()).toContain(run.route.reason);
  }
  await screenshot(page, "code");
});

test.each([
  ["Refund", "two_kinds_agree", '"refund": 198.69'],
  ["2,000-row CSV", "one_kind_agrees", "72405.97"],
  ["Rota", "own_check", '"Mon": "Ana"'],
])("a new tenant solves the example %s with one click and Solve", async (label, evidence, shown) => {
  const page = await open();
  await page.getByRole("button", { name: label }).click();
  await screenshot(page, `${label}-picked`);
  await page.getByRole("button", { name: "Solve" }).click();
  await result(page).getByRole("button", { name: "Receipt" }).waitFor();
  const run = await cairn.read((await cairn.api.get("/v1/runs")).body.data[0]);
  expect(run).toMatchObject({ status: "completed", evidence: { class: evidence } });
  expect(await result(page).textContent()).toContain(shown);
  await screenshot(page, label);
});

test("an example leaves alone a program of the tenant's that has its name", async () => {
  const page = await open();
  await page.getByRole("button", { name: "Rota" }).click();
  await page.getByRole("option", { name: "logic" }).waitFor({ state: "attached" });
  await cairn.api.post("/v1/programs", { name: "shift-plan", task: "general" });
  await page.getByRole("button", { name: "Solve" }).click();
  await result(page).getByText("shift-plan v1").waitFor();
  expect((await cairn.api.get("/v1/programs/shift-plan/versions")).body.data).toHaveLength(1);
});
