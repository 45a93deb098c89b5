import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { cairn, cairnJson, serve } from "../cli/command.ts";
import { apiFor } from "../support/api.ts";
import { startReceiver } from "./receiver.ts";

const receiver = await startReceiver();
const place = { folder: mkdtempSync(join(tmpdir(), "cairn-webhooks-")), env: { WEBHOOK_HOSTS: receiver.host } };
afterAll(() => rmSync(place.folder, { recursive: true, force: true }));

test("serve passes the hosts on, and the command makes, tests, switches and deletes a webhook", async (context) => {
  const server = await serve(place, "--simulate");
  context.onTestFinished(server.stop);
  const webhook = async (...args: string[]): Promise<string> => {
    const { status, stdout, stderr } = await cairn(place, "webhook", ...args);
    return `${status} ${stdout}${stderr}`;
  };
  const created = await webhook("create", `${receiver.url}/old`);
  const id = String(/^0 Created (wh_\w+)\. .*once:\nwhsec_\S+\n$/.exec(created)?.[1]);
  receiver.answers.set("/old", () => 410);
  expect(await webhook("test", id)).toBe("2 The receiver answered 410.\n");
  await apiFor(server.url, server.api_key).post("/v1/runs", { program: "game24", problem: "4 9 10 13" });
  await expect.poll(() => webhook("show", id)).toMatch(/state +off\. The receiver answered 410/);
  expect(await webhook("deliveries", id, "--status", "pending")).toMatch(/ERROR\nmsg_\w+ +run\.finished +run_.*\n$/);

  await webhook("update", id, "--url", `${receiver.url}/new`, "--events", "run.finished");
  expect(await cairnJson(place, "webhook", "enable", id)).toMatchObject({ enabled: true, events: ["run.finished"] });
  await expect.poll(() => receiver.received.map(({ path }) => path)).toEqual(["/old", "/old", "/new"]);
  expect(await webhook("delete", id)).toBe(`0 Deleted ${id}.\n`);
});

test("serve names an entry that is no host", async () => {
  const env = { WEBHOOK_HOSTS: `${receiver.url}/hooks` };
  const { status, stderr } = await cairn({ ...place, env }, "serve", "--simulate", "--port", "0");
  expect([status, stderr]).toEqual([1, expect.stringContaining(`WEBHOOK_HOSTS has "${env.WEBHOOK_HOSTS}"`)]);
});
