import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../../cli/process/test-support.ts";
import { Deployment } from "../runs/deployment.ts";
import { NEVER } from "../runs/models.ts";
import { cairn, spawnCairn } from "./command.ts";

const deployment = Deployment.shared();
const place = () => ({
  folder: temporaryFolder(),
  env: { CAIRN_URL: deployment.server.url, CAIRN_API_KEY: deployment.tenant.apiKey },
});

test("Ctrl-C cancels the run", async () => {
  deployment.model = () => NEVER;
  const solve = spawnCairn(place(), "solve", "-p", "game24", "--json", "4 9 10 13");
  onTestFinished(solve.stop);
  const output = text(solve.child.stdout);
  await expect.poll(() => deployment.requests).toHaveLength(1);
  await solve.signal("SIGINT");
  expect(JSON.parse(await output).status).toBe("cancelled");
  expect(await solve.exited).toBe(130);
});

test("a run that fails ends with 3, and says why", async () => {
  deployment.model = () => ({ status: 404, body: { error: { message: "There is nothing at this path." } } });
  const { status, stdout } = await cairn(place(), "solve", "What is 2 + 3?");
  expect(stdout).toMatch(/^Error +\S/m);
  expect(status).toBe(3);
});
