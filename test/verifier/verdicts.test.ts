import { beforeEach, expect, it } from "vitest";
import { ended, numbered, start } from "../evaluations/support.ts";
import { Deployment } from "../runs/deployment.ts";
import { endless, PUZZLE, QUESTION } from "../runs/models.ts";
import { VALID } from "../support/script.ts";

const cairn = Deployment.shared();
beforeEach(() => cairn.useStepsMode());
const SIX_STEPS = { ...QUESTION, limits: { max_iterations: 6 } };
const verdictsOf = async (program: string, version = 1) =>
  (await cairn.api.get(`/v1/programs/${program}/versions/${version}/verdicts`)).body;

it("flags a Verifier that accepts everything, from ten verdicts on, counting each run of a session once", async () => {
  cairn.model = endless();
  const { session_id } = await cairn.solve(SIX_STEPS);
  expect(await verdictsOf("general")).toEqual({ runs: 1, accepted: 6, rejected: 0, flag: null, warning: null });
  await cairn.solve({ ...SIX_STEPS, session_id });
  const warning = expect.stringContaining("general@1: the Verifier accepted 12 of the 12 steps");
  expect(await verdictsOf("general")).toEqual({ runs: 2, accepted: 12, rejected: 0, flag: "lenient", warning });
});

it("flags one that rejects everything, under its own version alone", async () => {
  await cairn.api.post("/v1/programs/general/versions", { config: { cr: { stuck_after: 10 } } });
  cairn.model = async (sent) => {
    const reply = await endless()(sent);
    return reply === VALID ? "Reason: No.\nVerdict: invalid" : reply;
  };
  await cairn.solve({ ...QUESTION, version: 2 });
  expect(await verdictsOf("general", 2)).toMatchObject({ runs: 1, accepted: 0, rejected: 10, flag: "strict" });
  expect(await verdictsOf("general", 1)).toMatchObject({ runs: 0, rejected: 0, flag: null });
});

it("leaves out checkers' steps, runs without a loop, and evaluations", async () => {
  await cairn.solve(PUZZLE);
  expect(await verdictsOf("game24")).toMatchObject({ runs: 1, accepted: 0, rejected: 0 });
  cairn.model = endless();
  await cairn.solve({ ...QUESTION, strategy: "cot" });
  await cairn.api.post("/v1/programs/general/versions", { config: { strategy: "cr", limits: SIX_STEPS.limits } });
  const evaluation = await ended(
    cairn,
    await start(cairn, numbered(1), { arms: [{ program: "general", version: 2 }] }),
  );
  expect(evaluation.arms[0]?.verifier.accepted).toBe(6);
  for (const version of [1, 2]) expect(await verdictsOf("general", version)).toMatchObject({ runs: 0, accepted: 0 });
});
