import { expect, test } from "vitest";
import { Deployment } from "../runs/deployment.ts";
import { PUZZLE } from "../runs/models.ts";
import { openConsole, screenshot } from "./harness.ts";

const cairn = new Deployment();
const open = (path: string) => openConsole(cairn.server, cairn.tenant.apiKey, path);

test("runs are filtered and opened, and one that needs review is settled", async () => {
  await cairn.solve({ ...PUZZLE, instructions: "Be brief." });
  cairn.model = () => "Reasoning: She was born last.\nAnswer: Kim";
  await cairn.api.post("/v1/programs/general/versions", { config: { min_verification: "judged" } });
  const doubtful = await cairn.solve({
    problem: "Ann is older than Bo. Who is the youngest?",
    strategy: "cot",
    version: 2,
  });
  const page = await open("/runs");
  await page.getByRole("link", { name: "Who is the youngest?" }).waitFor();
  await screenshot(page, "runs");
  await page.getByLabel("Verification").selectOption("proved");
  await page.getByText("Filtered by verification proved").waitFor();
  await expect.poll(() => page.locator(".row-link").allTextContents(), { timeout: 30_000 }).toEqual([PUZZLE.problem]);
  await page.getByRole("link", { name: PUZZLE.problem }).click();
  await page.getByText("Checkers alone establish").waitFor();
  await page.getByText("Instructions", { exact: true }).click();
  await page.getByText("Be brief.", { exact: true }).waitFor();
  await screenshot(page, "instructions");
  await page.goBack();

  await page.getByRole("tab", { name: "Needs review" }).click();
  await page.getByRole("button", { name: "Wrong" }).waitFor();
  await screenshot(page, "queue");
  await page.getByRole("button", { name: "Wrong" }).click();
  await page.getByLabel("The right answer").fill("Bo");
  await screenshot(page, "feedback");
  await page.getByRole("button", { name: "Save feedback" }).click();
  await page.getByText("Marked wrong").waitFor();
  expect(await cairn.read(doubtful)).toMatchObject({ needs_review: false, feedback: { score: 0, expected: "Bo" } });
  await page.reload();
  await page.getByText("Nothing needs review").waitFor();
});

test("a long list has pages", async () => {
  cairn.model = () => "Answer: 1";
  for (let n = 0; n < 26; n++) await cairn.solve({ problem: `Question ${n}.`, strategy: "direct" });
  const page = await open("/runs");
  await page.getByRole("button", { name: "Next page" }).click();
  await page.getByRole("link", { name: "Question 0." }).waitFor();
  await page.getByRole("button", { name: "Previous page" }).click();
  await page.getByRole("link", { name: "Question 25." }).waitFor();
});

test("a missing run, a limit and a missing scope each say what to do", async () => {
  const page = await open("/runs/run_absent");
  await page.getByText("It may have been deleted").waitFor();
  const error = { code: "rate_limited", message: "Too many requests." };
  await page.route("**/v1/runs?*", (route) => route.fulfill({ status: 429, json: { error } }), { times: 1 });
  await page.getByRole("navigation").getByRole("link", { name: "Runs" }).click();
  await page.getByText("Too many requests. Wait and try again").waitFor();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByText("No runs yet").waitFor();

  const { api_key } = (await cairn.api.post("/v1/keys", { scopes: ["manage"] })).body;
  await (await openConsole(cairn.server, api_key, "/runs")).getByText('Use a key with the scope "run".').waitFor();
});

test("the console has its policy, and every other path reaches the Worker", async () => {
  const get = (path: string) => fetch(cairn.server.url + path);
  expect((await get("/")).headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(await (await get("/docs")).text()).toContain("Cairn API reference");
  for (const path of ["/v1/absent", "/runs", "/_headers", "/v1/%zz"]) {
    expect(await (await get(path)).json()).toMatchObject({ error: { code: "not_found" } });
  }
});
