import { afterAll, describe, expect, it } from "vitest";
import { checkCases } from "../cases/checks.ts";
import { startTestServer } from "../support/server.ts";

const server = await startTestServer();
const { api } = await server.newTenant();
afterAll(() => server.stop());

describe("POST /v1/checks, with no model configured", () => {
  const kinds = [
    ["game24"],
    ["math"],
    ["logic"],
    ["code"],
    ["answer", "math"],
    ["answer", "general"],
    ["answer", "logic"],
  ];

  it.each(kinds.flatMap(([kind = "", task]) => checkCases(kind, task)))(
    "$check",
    async ({ check, verdict, relation }) => {
      const { status, body } = await api.post("/v1/checks", check);
      expect(status).toBe(200);
      expect(verdict).toContain(body.verdict);
      expect(body.reason).not.toBe("");
      if (relation) expect([relation].flat()).toContain(body.relation);
    },
  );

  it("counts a key named __proto__ in a JSON answer", async () => {
    const [answer, expected] = [1, 2].map((value) => JSON.parse(`{"total": 3, "__proto__": ${value}}`));
    const verdictOn = async (check: object) =>
      (await api.post("/v1/checks", { kind: "answer", task: "general", expected, ...check })).body.verdict;
    expect([await verdictOn({ answer }), await verdictOn({ answer: expected })]).toEqual(["invalid", "valid"]);
  });

  it.each([
    [{}, "kind"],
    [{ kind: "chess" }, "kind"],
    [{ kind: "math" }, "claim"],
    [{ kind: "math", claim: "1 = 1", given: [] }, "given"],
    [{ kind: "math", claim: "1".repeat(100_001) }, "claim"],
    [{ kind: "answer", task: "chess", answer: "1", expected: "1" }, "task"],
  ])("refuses a bad body and names the field (%#)", async (check, param) => {
    const { status, body } = await api.post("/v1/checks", check);
    expect([status, body.error.param]).toEqual([400, param]);
  });
});
