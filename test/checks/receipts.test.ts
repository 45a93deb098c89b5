import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { startSimulator } from "../../evals/simulator/server.ts";
import { COMPILE_CACHE, cairn, MAIN } from "../cli/command.ts";
import { startModelServer } from "../support/model-server.ts";
import { modelVars, startTestServer } from "../support/server.ts";

const folder = mkdtempSync(join(tmpdir(), "cairn-receipts-"));
afterAll(() => rmSync(folder, { recursive: true }));

function verify(content: string | Buffer, ...flags: string[]) {
  const path = join(folder, "copy.json");
  writeFileSync(path, content);
  return spawnSync(process.execPath, [MAIN, "verify", path, ...flags], { encoding: "utf8", env: COMPILE_CACHE });
}

it("cairn verify re-checks a saved receipt after the server and the model are gone", async () => {
  const simulator = await startSimulator();
  const server = await startTestServer({ vars: modelVars(simulator.url) });
  const env = { CAIRN_URL: server.url, CAIRN_API_KEY: (await server.newTenant()).apiKey };
  await cairn({ folder, env }, "solve", "--program", "game24", "--receipt", "receipt.json", "4 9 10 13");
  await Promise.all([server.stop(), simulator.stop()]);
  const saved = readFileSync(join(folder, "receipt.json"), "utf8");

  expect(verify(saved)).toMatchObject({ status: 0, stdout: expect.stringContaining("OK: proved") });
  expect(verify(Buffer.from(`\uFEFF${saved.replaceAll("\n", "\r\n")}`, "utf16le")).status).toBe(0);

  const forged = verify(saved.replace("= 24", "= 25"), "--json");
  expect(forged.status).toBe(2);
  expect(JSON.parse(forged.stdout)).toMatchObject({ ok: false, claimed: "proved", verification: "none" });
  expect(verify(saved.slice(0, 100))).toMatchObject({ status: 1, stderr: expect.stringContaining("not JSON") });
});

it("a run has a receipt only once it has ended", async () => {
  const silent = await startModelServer(() => new Promise(() => {}));
  const server = await startTestServer({ vars: modelVars(silent.url) });
  try {
    const { api } = await server.newTenant();
    const { id } = (await api.post("/v1/runs", { problem: "Why?", background: true })).body;
    expect((await api.get(`/v1/runs/${id}/receipt`)).body.error.code).toBe("run_not_finished");
    await api.post(`/v1/runs/${id}/cancel`);
    expect((await api.get(`/v1/runs/${id}/receipt`)).body).toMatchObject({ answer: null, verification: "none" });
  } finally {
    await Promise.all([server.stop(), silent.stop()]);
  }
});
