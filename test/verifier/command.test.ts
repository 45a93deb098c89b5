import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { game24Puzzles, wordProblems } from "../../evals/generators/index.ts";
import { simulateReply } from "../../evals/simulator/reply.ts";
import { cairn as command } from "../cli/command.ts";
import { Deployment } from "../runs/deployment.ts";
import { VALID } from "../support/script.ts";

const cairn = Deployment.shared();
const folder = mkdtempSync(join(tmpdir(), "cairn-verifier-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));
writeFileSync(
  join(folder, "steps.jsonl"),
  JSON.stringify({ problem: "Add.", steps: ["1 + 1 = 2", "2 + 2 = 4", "4 + 4 = 9"], first_mistake: 2 }),
);

function run(...args: string[]) {
  const env = { CAIRN_URL: cairn.server.url, CAIRN_API_KEY: cairn.tenant.apiKey };
  return command({ folder, env }, "eval", "verifier", ...args);
}
async function score(...args: string[]) {
  const { stdout, stderr, status } = await run(...args, "--json");
  expect([status, stderr]).toEqual([0, ""]);
  return JSON.parse(stdout);
}

it("finds the simulator's known rate of wrong verdicts", async () => {
  cairn.model = ({ body }) => simulateReply({ messages: body.messages }, { verdictErrorRate: 0.3 }).text;
  const report = await score("general", "--planted", "120");
  for (const { of, interval } of [report.false_accepts, report.false_rejects]) {
    expect([of, interval[0] < 0.3, interval[1] > 0.3]).toEqual([120, true, true]);
  }
  expect([report.usage.calls, (await cairn.api.get("/v1/usage")).body.data[0].calls]).toEqual([240, 240]);
});

it.each([
  ["accepts", VALID, 1, 0, "too many errors"],
  ["rejects", "Reason: No.\nVerdict: invalid", 0, 1, "too many sound steps"],
])("shows up a model that always %s", async (_, reply, accepts, rejects, words) => {
  cairn.model = () => reply;
  expect(await score("general", "--file", "steps.jsonl", "--planted", "5")).toMatchObject({
    sources: [{ name: "steps.jsonl", cases: 3 }, { cases: 4 }],
    false_accepts: { of: 3, rate: accepts },
    false_rejects: { of: 4, rate: rejects },
    summary: expect.stringContaining(words),
  });
});

it("plants errors in the steps behind a dataset's right answers", async () => {
  const items = wordProblems({ count: 3, level: "easy" }).map((item, index) =>
    index ? { ...item, expected: "-1" } : item,
  );
  await cairn.api.post("/v1/datasets?name=stories&task=general", items);
  const report = await score("general", "--dataset", "stories");
  const days = items[0]?.problem.match(/On day/g)?.length;
  expect(report).toMatchObject({ false_accepts: { count: 0, of: days }, false_rejects: { count: 0, of: days } });

  await cairn.api.post("/v1/datasets?name=puzzles&task=game24", game24Puzzles({ count: 3, level: "easy" }));
  expect(await score("game24", "--dataset", "puzzles", "--limit", "4")).toMatchObject({ cases: 4 });
});

it("reports a provider's errors as errors, and ends with 3", async () => {
  cairn.model = () => ({ status: 401 });
  const { status, stdout } = await run("general", "--limit", "4");
  expect(stdout).toMatch(/- +- +0 +4\n[\s\S]*model_unauthorized[\s\S]*nothing to score/);
  expect(status).toBe(3);
});

it("refuses what it cannot score before any call", async () => {
  writeFileSync(join(folder, "bad.jsonl"), "{}");
  expect((await run("general", "--file", "bad.jsonl")).stderr).toContain("Cannot read bad.jsonl. Line 1: problem");
  expect((await run("game24")).stderr).toContain("--dataset or --file");
  expect(cairn.requests).toEqual([]);
});
