import { type ChildProcess, execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { COMPILE_CACHE } from "../../../test/cli/command.ts";
import { type ModelHandler, type ModelServer, startModelServer } from "../../../test/support/model-server.ts";

const folder = mkdtempSync(join(tmpdir(), "cairn-experiments-"));
const lines = (...rows: object[]): string => rows.map((row) => JSON.stringify(row)).join("\n");
const FILES = {
  "24.csv": "Rank,Puzzles\n900,1 1 4 6\n901,2 3 5 12\n1001,1 2 3 4\n",
  "folio-wiki-curated.jsonl": lines({
    premises: ["Tom is a cat."],
    "premises-FOL": ["Cat(tom)"],
    conclusion: "Tom is a cat.",
    label: "True",
  }),
  "math500-test.jsonl": lines({ problem: "What is half of one?", solution: "Halve it.", answer: "\\frac{1}{2}" }),
  "gsm8k-test-first300.jsonl": lines(
    ...[1, 2, 3].map((count) => ({
      question: `Ada has ${count} coins and finds 5. How many now?`,
      answer: `#### ${count + 5}`,
    })),
  ),
};

beforeAll(() => {
  mkdirSync(join(folder, "native"));
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, "native", name), text);
});
afterAll(() => rmSync(folder, { recursive: true }));

let child: ChildProcess;

function bench(line: string, model?: ModelServer): Promise<{ code: number | null; stdout: string; stderr: string }> {
  const env = {
    ...COMPILE_CACHE,
    CAIRN_DATA: folder,
    XDG_CACHE_HOME: folder,
    ...(model && { MODEL_BASE_URL: model.url, MODEL_NAME: "org/scripted" }),
  };
  const args = [join(import.meta.dirname, "../main.ts"), ...line.split(" ")];
  return new Promise((resolve) => {
    child = execFile(process.execPath, args, { env, cwd: folder }, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
  });
}

async function serve(handler: ModelHandler): Promise<ModelServer> {
  const server = await startModelServer(handler);
  onTestFinished(server.stop);
  return server;
}

it("runs every arm of game24 on the simulator, and says so", async () => {
  const { code, stdout } = await bench("game24 --simulate");
  expect(code).toBe(0);
  for (const arm of ["cot", "cr \\(exact\\)", "random \\(exact\\)", "cr \\(model\\)", "auto \\(none\\)"]) {
    expect(stdout).toMatch(new RegExp(`^${arm} +1 +100\\.0%`, "m"));
  }
  expect(stdout).toMatch(/^tot +1 [\s\S]*^Simulated/m);
});

it.each([
  ["folio", "True"],
  ["math500", "0.5"],
])("runs %s on a configured model", async (name, answer) => {
  const model = await serve(() => `Answer: ${answer}`);
  const { stdout } = await bench(`${name} --arms cot --json`, model);
  expect(JSON.parse(stdout)).toMatchObject({ model: "org/scripted", simulated: false, arms: [{ n: 1, correct: 1 }] });
  expect(JSON.stringify(model.requests)).not.toContain("Cat(tom)");
});

it("prints what is done on Ctrl-C, then goes on with gsm8k and shows its failures", async () => {
  const model = await serve(({ index }) => {
    if (index !== 1) return "Reasoning: A guess.\nAnswer: 6";
    child.kill("SIGINT");
    return new Promise(() => undefined);
  });
  const interrupted = await bench("gsm8k --arms cot", model);
  expect(interrupted).toMatchObject({ code: 130, stdout: expect.stringMatching(/^cot +1 [\s\S]*Stopped early/m) });
  const { code, stdout } = await bench("gsm8k --arms cot --failures", model);
  expect([code, model.requests.length]).toEqual([0, 4]);
  expect(stdout).toMatch(/item 2: wrong[\s\S]*Expected: 7[\s\S]*A guess\.[\s\S]*^cot +3 +33\.3%/m);
});

it("refuses an arm that the experiment lacks", async () => {
  expect(await bench("gsm8k --simulate --arms tot")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Use some of cot,"),
  });
});

it("tries a configured model as the grader, and asks nothing twice", async () => {
  const model = await serve(() => "Reason: They agree.\nVerdict: correct");
  const { stdout } = await bench("grader --items 4", model);
  expect(stdout).toMatch(/\(near miss\)[\s\S]*They agree\.[\s\S]*^model +2 of 4 /m);
  const { agreements } = JSON.parse((await bench("grader --json", model)).stdout);
  expect([agreements.model.agreed, model.requests.length]).toEqual([20, 40]);
});
