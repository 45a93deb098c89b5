import { expect, it, vi } from "vitest";
import { CairnClient, type Run } from "../../client/index.ts";
import { Deployment, until } from "../runs/deployment.ts";
import { billOf, FAULTS, FaultyModel } from "./faulty-model.ts";
import { type Case, twoHundredCases } from "./problems.ts";

const cairn = new Deployment();
const AT_ONCE = 10;
const CONFIG = { call_timeout_seconds: 3, limits: { max_calls: 12 } };

async function inGroups<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let from = 0; from < items.length; from += AT_ONCE) {
    results.push(...(await Promise.all(items.slice(from, from + AT_ONCE).map(work))));
  }
  return results;
}

function failSome(name: string, write: string): Promise<unknown> {
  return cairn.sql(
    `create trigger ${name} before ${write} when random() % 5 = 0 begin select raise(abort, 'fault'); end`,
  );
}

function totals(usages: { input_tokens: number; output_tokens: number }[]): object {
  const sum = (field: "input_tokens" | "output_tokens"): number => usages.reduce((all, each) => all + each[field], 0);
  return { input_tokens: sum("input_tokens"), output_tokens: sum("output_tokens") };
}

it("ends 200 runs under a mix of faults, proves nothing wrong, and counts what they used", async () => {
  const cases = twoHundredCases(1);
  const model = new FaultyModel();
  cairn.model = model.handle;
  for (const program of new Set(cases.map(({ request }) => request.program))) {
    expect((await cairn.api.post(`/v1/programs/${program}/versions`, { config: CONFIG })).status).toBe(201);
  }
  await failSome("admission_fault", "insert on runs");
  // The second statement of a summary's batch, so that the usage before it must be rolled back.
  await failSome("summary_fault", "update on runs");

  let refusals = 0;
  const begin = async (each: Case): Promise<Run> => {
    const body = { ...each.request, version: 2, background: true };
    const reply = await cairn.api.post("/v1/runs", body, { "Idempotency-Key": `case-${cases.indexOf(each)}` });
    if (reply.status === 202) return reply.body;
    expect(reply.body.error.code).toBe("unavailable");
    refusals++;
    return begin(each);
  };
  const begun = await inGroups(cases.slice(0, 100), begin);
  await cairn.restart();
  // An eviction takes effect between alarms: here, while a summary waits for its next try. It refuses an idle object.
  const evictions: Promise<unknown>[] = [];
  const beginAndEvict = async (each: Case): Promise<Run> => {
    const run = await begin(each);
    if (cases.indexOf(each) % 3 === 0) evictions.push(cairn.server.evictSession(run.session_id).catch(String));
    return run;
  };
  begun.push(...(await inGroups(cases.slice(100), beginAndEvict)));

  // Each refusal of a summary doubles its wait, so an unlucky one could take minutes if the faults went on.
  await until(() => cairn.server.logs.some((line) => line.includes("run.summary_delayed")));
  await cairn.sql("drop trigger summary_fault");

  // D1 alone is asked, so that no request wakes a session.
  const allEnded = async (): Promise<boolean> => (await cairn.rows("runs", "status = 'running'")).length === 0;
  await vi.waitUntil(allEnded, { timeout: 200_000, interval: 500 });
  const runs = await inGroups(begun, (run) => cairn.read(run));
  const client = new CairnClient({ url: cairn.server.url, apiKey: cairn.tenant.apiKey });
  const transcripts = await inGroups(runs, ({ id }) => client.runs.transcript(id));
  const calls = transcripts.flat();

  expect([...model.faultsMade].sort()).toEqual(Object.keys(FAULTS).sort());
  expect(refusals).toBeGreaterThan(0);
  expect(await Promise.all(evictions)).toContain(undefined);
  expect(calls.map(({ error }) => error?.code)).toContain("interrupted");

  const rows = await cairn.rows("runs");
  expect(rows.map(({ id, status }) => `${id} ${status}`).sort()).toEqual(
    runs.map(({ id, status }) => `${id} ${status}`).sort(),
  );
  const ownFaults = ["internal_error", "engine_changed", "too_many_restarts"];
  expect(runs.filter(({ error }) => ownFaults.includes(error?.code ?? ""))).toEqual([]);

  const isWrong = (run: Run): boolean => !cases[runs.indexOf(run)]?.isRight(run.answer ?? "");
  const proved = runs.filter(({ verification }) => verification === "proved");
  expect(proved.filter(isWrong)).toEqual([]);
  expect(proved.length).toBeGreaterThan(50);
  expect(runs.filter((run) => run.answer !== null && isWrong(run))).not.toEqual([]);

  for (const [index, { usage }] of runs.entries()) {
    const own = transcripts[index] ?? [];
    expect(usage).toMatchObject({ calls: own.length, ...totals(own.map((call) => call.usage)) });
    expect(usage.calls).toBeLessThanOrEqual(CONFIG.limits.max_calls);
  }
  const counted = calls.filter(({ usage }) => !usage.estimated && usage.input_tokens > 0);
  expect(counted.length).toBeGreaterThan(calls.length / 2);
  const charged = counted.map(({ messages, usage }) => billOf(messages, usage.input_tokens, usage.output_tokens));
  expect(charged.filter((bill) => !model.bills.has(bill))).toEqual([]);
  // An attempt is charged before it is sent, so only one that was cut short can be unknown to the model.
  const cutShort = calls.filter(({ error }) => error?.code === "interrupted" || error?.code === "model_timeout");
  expect(cairn.requests.length).toBeLessThanOrEqual(calls.length);
  expect(cairn.requests.length).toBeGreaterThanOrEqual(calls.length - cutShort.length);
  const days = await cairn.rows("usage_days");
  const overDays = (column: string): number => days.reduce((all, day) => all + Number(day[column]), 0);
  expect(Object.fromEntries(["runs", "calls", "input_tokens", "output_tokens"].map((c) => [c, overDays(c)]))).toEqual({
    runs: cases.length,
    calls: calls.length,
    ...totals(runs.map(({ usage }) => usage)),
  });
}, 300_000);
