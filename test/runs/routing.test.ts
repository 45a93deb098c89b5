import { expect, it } from "vitest";
import { Deployment, until } from "./deployment.ts";
import { after } from "./models.ts";

const cairn = Deployment.shared();
const problem = "Ada starts with 9 coins. On day 1, Ada finds 3 more. How many coins does Ada have after day 1?";

async function versionWith(config: object): Promise<number> {
  return (await cairn.api.post("/v1/programs/general/versions", { config })).body.version;
}

it("proves a puzzle with its steps, given nothing but the program and the problem", async () => {
  expect(await cairn.solve({ program: "game24", problem: "4 9 10 13" })).toMatchObject({
    verification: "proved",
    steps: { length: 3 },
    strategy: "cr",
    route: { path: ["cr"] },
  });
});

it("names the strategy that gave the answer, in the run and in the list", async () => {
  const run = await cairn.solve({ problem });
  expect(run).toMatchObject({ answer: "12", strategy: "cot", route: { path: ["cot"] }, usage: { calls: 1 } });
  await expect
    .poll(async () => (await cairn.api.get("/v1/runs")).body.data)
    .toMatchObject([{ strategy: "cot", route: run.route }]);
});

it("shows the route while the run goes on, and after it is cancelled", async () => {
  cairn.model = after(1);
  const run = await cairn.begin({ problem, version: await versionWith({ min_verification: "judged" }) });
  await until(() => cairn.requests.length === 2);
  const routed = {
    strategy: "cr",
    route: { path: ["cot", "cr"], reason: expect.stringContaining("min_verification") },
  };
  expect(await cairn.read(run)).toMatchObject({ ...routed, status: "running", needs_review: false });
  expect((await cairn.api.post(`/v1/runs/${run.id}/cancel`)).body).toMatchObject({ ...routed, status: "cancelled" });
  const events = await (await cairn.open(`/v1/runs/${run.id}/events`)).text();
  expect(events.match(/(?<=^event: ).*/gm)).toEqual(["run.started", "run.routed", "run.routed", "run.finished"]);
});

it("lists a run that ends below min_verification for review, until it has feedback", async () => {
  const version = await versionWith({ min_verification: "checked" });
  expect(await cairn.solve({ problem, version })).toMatchObject({ verification: "checked", needs_review: false });
  const { id, needs_review } = await cairn.solve({ problem, version, strategy: "cot" });
  expect(needs_review).toBe(true);
  const waiting = async (): Promise<unknown> => (await cairn.api.get("/v1/runs?needs_review=true")).body.data;
  await expect.poll(waiting).toMatchObject([{ id }]);
  expect((await cairn.api.post(`/v1/runs/${id}/feedback`, { score: 1 })).body.needs_review).toBe(false);
  expect(await waiting()).toEqual([]);
});
