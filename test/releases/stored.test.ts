import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readProgramFile } from "../../cli/programs/file.ts";
import { pushProgram } from "../../cli/programs/push.ts";
import { verifyReceipt } from "../../cli/verify.ts";
import { CairnClient, type Run } from "../../client/index.ts";
import { hashJson } from "../../src/lib/json.ts";
import { apiFor } from "../support/api.ts";
import { type ModelServer, startModelServer } from "../support/model-server.ts";
import { modelVars, startTestServer, type TestServer } from "../support/server.ts";
import { RELEASES } from "./release.ts";

/** What a run came to, without its ids and times. */
function outcomeOf(run: Run) {
  const { status, answer, output, explanation, verification, needs_review, route, steps } = run;
  const bare = steps.map(({ origin, ...step }) => step);
  return { status, answer, output, explanation, verification, needs_review, route, steps: bare };
}

describe.each(RELEASES)("what $commit stored", (release) => {
  const dataDir = mkdtempSync(join(tmpdir(), "cairn-release-"));
  const runOf = (id: string) => release.responses[`/v1/runs/${id}`] as Run;
  let model: ModelServer;
  let server: TestServer;
  let client: CairnClient;

  beforeAll(async () => {
    // The model knows only the release's own prompts, so a stored version that asks anything else fails.
    const unknown = { status: 400, body: { error: { message: "The release never sent this prompt." } } };
    model = await startModelServer(({ body }) => release.replies[hashJson(body.messages)] ?? unknown);
    release.restore(dataDir);
    server = await startTestServer({ dataDir, vars: modelVars(model.url) });
    client = new CairnClient({ url: server.url, apiKey: release.api_key });
  });
  afterAll(async () => {
    await server.stop();
    await model.stop();
    rmSync(dataDir, { recursive: true, force: true, maxRetries: 5 });
  });

  test("reads back whole", async () => {
    const api = apiFor(server.url, release.api_key);
    for (const [path, response] of Object.entries(release.responses)) {
      expect((await api.get(path)).body, path).toMatchObject(response);
    }
  });

  test("has runs that are given the evidence that their verification allows", async () => {
    const runs = await Promise.all(release.finished.map(({ id }) => client.runs.get(id)));
    const labels = new Set(runs.map(({ verification, evidence }) => `${verification} ${evidence.class}`));
    expect([...labels].sort()).toEqual([
      "checked steps_checked",
      "judged steps_judged",
      "none one_solution",
      "proved proved",
    ]);
    const { data } = await client.runs.page({ program: "stock" });
    expect(data.map(({ evidence }) => evidence.class)).toEqual(["steps_checked"]);
  });

  test("has its runs in flight finished, as if nothing had cut them off", async () => {
    for (const { id, undisturbed } of release.in_flight) {
      await Array.fromAsync(client.runs.events(id));
      const run = await client.runs.get(id);
      expect(outcomeOf(run)).toEqual(outcomeOf(runOf(undisturbed)));
      expect(run.usage.calls).toBeGreaterThan(runOf(undisturbed).usage.calls);
    }
  });

  test("has versions that ask and answer as they did", async () => {
    for (const { request, id } of release.finished) {
      const run = await client.runs.create(request);
      expect(outcomeOf(run), JSON.stringify(request)).toEqual(outcomeOf(runOf(id)));
      expect(run.usage).toEqual(runOf(id).usage);
    }
  });

  test("has receipts that hold", () => {
    const receipts = Object.entries(release.responses).filter(([path]) => path.endsWith("/receipt"));
    expect(new Set(receipts.map(([, { verification }]) => verification)).size).toBe(4);
    for (const [path, receipt] of receipts) {
      expect(verifyReceipt(receipt), path).toMatchObject({ ok: true, verification: receipt.verification });
    }
  });

  test("has a program file that is the version it came from, and that a new tenant stores once", async () => {
    const file = readProgramFile(release.programFile);
    expect(await pushProgram(client, file, {})).toMatchObject({ version: 2, created: false });

    const fresh = new CairnClient({ url: server.url, apiKey: (await server.newTenant()).apiKey });
    expect(await pushProgram(fresh, file, {})).toMatchObject({ version: 2, created: true });
    expect(await pushProgram(fresh, file, {})).toMatchObject({ version: 2, created: false });
    const [pushed, stored] = await Promise.all(
      [fresh, client].map(({ programs }) => programs.getVersion(file.name, 2)),
    );
    expect(pushed?.config).toEqual(stored?.config);
  });
});
