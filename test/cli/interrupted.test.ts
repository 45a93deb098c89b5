import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../../cli/process/test-support.ts";
import { startSimulator } from "../../evals/simulator/server.ts";
import { modelVars, startTestServer } from "../support/server.ts";
import { cairn, spawnCairn } from "./command.ts";

async function placeWithModel(modelUrl) {
  const server = await startTestServer({ vars: modelVars(modelUrl) });
  onTestFinished(server.stop);
  return {
    folder: temporaryFolder(),
    env: { CAIRN_URL: server.url, CAIRN_API_KEY: (await server.newTenant()).apiKey },
  };
}

test("Ctrl-C cancels the run", async () => {
  const simulator = await startSimulator({ latencyMs: 600_000 });
  onTestFinished(simulator.stop);
  const solve = spawnCairn(await placeWithModel(simulator.url), "solve", "-p", "game24", "--json", "4 9 10 13");
  onTestFinished(solve.stop);
  const output = text(solve.child.stdout);
  await expect.poll(() => simulator.counts().calls, { timeout: 30_000 }).toBe(1);
  await solve.signal("SIGINT");
  expect(JSON.parse(await output).status).toBe("cancelled");
  expect(await solve.exited).toBe(130);
});

test("a run that fails ends with 3, and says why", async () => {
  const simulator = await startSimulator();
  onTestFinished(simulator.stop);
  const { status, stdout } = await cairn(await placeWithModel(`${simulator.url}/wrong`), "solve", "What is 2 + 3?");
  expect(stdout).toMatch(/^Error +\S/m);
  expect(status).toBe(3);
});
