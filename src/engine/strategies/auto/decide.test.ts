import * as fc from "fast-check";
import { expect, it } from "vitest";
import { meets, VERIFICATIONS } from "../../domain/verification.ts";
import { type CheapAttempt, decide, type Policy, type Situation } from "./decide.ts";

const share = fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10);
const verification = fc.constantFrom(...VERIFICATIONS);
const situations: fc.Arbitrary<Situation> = fc.record({
  difficulty: share,
  headStart: fc.constantFrom(null, null, null, "checker"),
  secondOpinion: fc.constantFrom("pal", "cot"),
});
const policies: fc.Arbitrary<Policy> = fc.record({
  router: fc.record({ easy_below: share, hard_above: share }),
  min_verification: fc.oneof(fc.constant("none"), verification),
});
const attempts: fc.Arbitrary<CheapAttempt> = fc.record({
  ended: fc.constantFrom("answered", "answered", "answered", "refuted", "unanswered"),
  verification: fc.oneof(fc.constant("none"), verification),
  agrees: fc.boolean(),
});

it("replays over both attempts what it decides one by one, and stops only on an answer that is sure enough", async () => {
  await fc.assert(
    fc.property(situations, policies, fc.tuple(attempts, attempts), (situation, policy, both) => {
      let live = decide(situation, policy, []);
      while (live.next === "cot" || live.next === "pal")
        live = decide(situation, policy, both.slice(0, live.path.length));
      expect(decide(situation, policy, both)).toEqual(live);
      if (live.next === "cr") return;
      expect(both[live.next]?.ended).toBe("answered");
      expect(meets(both[live.next]?.verification ?? "none", policy.min_verification)).toBe(true);
    }),
    { seed: 1, numRuns: 1_000 },
  );
});
