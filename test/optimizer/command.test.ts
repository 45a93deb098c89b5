import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, expect, it } from "vitest";
import { CairnClient } from "../../client/index.ts";
import { setUp } from "../../evals/bench/optimizer-scenarios.ts";
import { simulateReply } from "../../evals/simulator/reply.ts";
import { newProgramConfig } from "../../src/engine/new-program.ts";
import { cairn as command, type Place, spawnCairn } from "../cli/command.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { type ModelHandler, openAiReply } from "../support/model-server.ts";
import { optimized } from "./support.ts";

const SCENARIO = {
  simulator: { heedsPrompts: true, weaknessRate: 1 },
  config: { ...newProgramConfig("general"), strategy: "cot" },
  sizes: { train: 60, val: 12, test: 20 },
  calls: 200,
};
const ARGS = ["optimize", "general", "--dataset", "words", "--max-calls", "200", "--keep-strategy"];

const cairn = Deployment.shared();
const folder = mkdtempSync(join(tmpdir(), "cairn-optimize-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const client = (): CairnClient => new CairnClient({ url: cairn.server.url, apiKey: cairn.tenant.apiKey });
const place = (): Place => ({ folder, env: { CAIRN_URL: cairn.server.url, CAIRN_API_KEY: cairn.tenant.apiKey } });
const simulated: ModelHandler = ({ body }) => {
  const { text, inputTokens, outputTokens } = simulateReply({ messages: body.messages }, SCENARIO.simulator);
  return openAiReply(text, { usage: { prompt_tokens: inputTokens, completion_tokens: outputTokens } });
};

beforeEach(async () => {
  const { job, test } = setUp(SCENARIO, 1);
  const splits = [
    ["train", job.train],
    ["val", job.val],
    ["test", test],
  ] as const;
  const items = splits.flatMap(([split, each]) => each.map(({ problem, expected }) => ({ problem, expected, split })));
  await client().datasets.import({ name: "words", task: "general" }, items);
  const { version } = await client().programs.createVersion("general", { config: SCENARIO.config });
  await client().programs.setLive("general", { version });
  cairn.model = simulated;
});

it("goes on after kill -9 without paying again, and serves the bytes that it scored", async () => {
  const first = spawnCairn(place(), ...ARGS, "--yes");
  await until(() => cairn.requests.length >= 30);
  await first.signal("SIGKILL");
  await first.exited;
  // Someone makes an equal version the live one, and a minute passes.
  await client().programs.createVersion("general", { config: {} });
  await client().programs.setLive("general", { version: 3 });
  await cairn.sql(`update optimizations set seen_at = 0 where tenant_id = '${cairn.tenant.id}'`);
  const listing = (await command(place(), "optimization", "list")).stdout;
  const resume = / interrupted [\s\S]*\n {2}cairn (.*)/.exec(listing)?.[1] ?? expect.unreachable(listing);
  const { status, stdout, stderr } = await command(
    place(),
    ...resume.split(" "),
    "--yes",
    "--json",
    "--concurrency",
    "4",
  );
  expect([status, stderr]).toEqual([0, expect.stringMatching(/Resuming opt_[\s\S]*\[7\/7\] gate/)]);
  const report = JSON.parse(stdout);
  const unbroken = await optimized(SCENARIO);
  expect(report).toMatchObject({ outcome: "improved", version: 4, usage: { calls: cairn.requests.length } });
  const calibration = await client().programs.getCalibration("general", 4);
  expect(report.calibration).toEqual(calibration);
  expect(calibration).toMatchObject({ items: 20, evaluation_id: report.gate.evaluation_id, left_out: { tuned_on: 0 } });
  expect(report.gate).toMatchObject({ items: 20, wins: unbroken.gate?.wins, losses: unbroken.gate?.losses });
  // Only a call in flight at the kill can be paid twice.
  expect(cairn.requests.length - unbroken.workbench.calls).toBeLessThanOrEqual(2);
  expect((await client().optimizations.trials(report.optimization_id)).length).toBe(unbroken.workbench.trials.length);
  expect((await client().programs.get("general")).live_version).toBe(3);

  const scored = new Set(cairn.requests.map(({ body }) => JSON.stringify(body)));
  await cairn.solve({ version: 4, problem: unbroken.job.val[0]?.problem });
  const served = cairn.requests.at(-1)?.body;
  expect(scored).toContain(JSON.stringify(served));
  expect(JSON.stringify(served)).toContain("multiplication");
});

it("reports a provider's error as one, and goes on once it is mended", async () => {
  const isTeaching = (body: unknown): boolean => JSON.stringify(body).includes("better instruction");
  cairn.model = (request) =>
    isTeaching(request.body)
      ? { status: 401, body: { error: { message: "The key has expired." } } }
      : simulated(request);
  const stopped = await command(place(), ...ARGS, "--yes", "--json");
  expect([stopped.status, JSON.parse(stopped.stdout).error.code]).toEqual([1, "model_unauthorized"]);
  expect(await client().optimizations.list()).toMatchObject([{ status: "stopped", outcome: null }]);

  cairn.model = simulated;
  const { status, stdout } = await command(place(), ...ARGS, "--yes");
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/\+roles\.cot\.instruction[\s\S]*before[\s\S]*improved: /),
  ]);
  expect(cairn.requests.length).toBe((await optimized(SCENARIO)).workbench.calls + 1);
});

it("takes up the gate where Ctrl-C left it, and stores one version", async () => {
  const { calls } = (await optimized(SCENARIO)).workbench;
  const release = Promise.withResolvers<void>();
  const isInGate = (index: number): boolean => index >= calls - 30;
  cairn.model = async (request) => {
    if (isInGate(request.index)) await release.promise;
    return simulated(request);
  };
  const first = spawnCairn(place(), ...ARGS, "--yes", "--concurrency", "8");
  await until(() => isInGate(cairn.requests.length - 1));
  await first.signal("SIGINT");
  expect(await first.exited).toBe(130);
  release.resolve();
  const { stdout } = await command(place(), ...ARGS, "--yes", "--json");
  expect(JSON.parse(stdout)).toMatchObject({
    outcome: "improved",
    version: 3,
    usage: { calls },
    gate: { test_uses: 1 },
  });
  expect([cairn.requests.length, (await client().programs.listVersions("general")).length]).toEqual([calls, 3]);
});

it("chooses another strategy unless told to keep it, and calibrates the winner at the live version's max_risk", async () => {
  const { programs, evaluations } = client();
  const { id } = await evaluations.create({ dataset: "words", split: "val", arms: [{ program: "general" }] });
  await evaluations.wait(id);
  await programs.calibrate("general", 2, { evaluation_id: id, max_risk: 0.3 });
  const { stdout } = await command(place(), ...ARGS.slice(0, -1), "--yes", "--json");
  const { version, stages, calibration } = JSON.parse(stdout);
  expect(stages[1]).toMatchObject({ stage: "strategy", found: expect.stringMatching(/^Chose .* over cot\./) });
  expect((await programs.getVersion("general", version)).config.strategy).not.toBe("cot");
  expect(calibration).toMatchObject({ version, max_risk: 0.3 });
});

it("quotes first, and spends nothing without a yes", async () => {
  const { status, stderr } = await command(place(), ...ARGS);
  expect([status, cairn.requests.length]).toEqual([1, 0]);
  expect(stderr).toMatch(/200 calls[\s\S]*smallest gain.* 30[\s\S]*test has 20 items[\s\S]*Pass --yes/);
  expect((await command(place(), ...ARGS, "--yes", "--teacher", "absent")).stderr).toContain(
    "No model is named absent",
  );
});

it.each([
  ["--max-calls", 3, "calls"],
  ["--max-tokens", 4_000, "tokens"],
])("ends within a tiny %s, and says why", async (flag, cap, unit) => {
  const { status, stdout, stderr } = await command(place(), ...ARGS, flag, String(cap), "--yes", "--json");
  const { outcome, reason, usage } = JSON.parse(stdout);
  expect([status, outcome, reason]).toEqual([0, "no_improvement", expect.stringContaining("budget")]);
  expect([usage[unit] <= cap, stderr]).toEqual([true, expect.stringContaining("The budget is small")]);
});
