import { expect, it } from "vitest";
import { hasSharedData, readSharedLines } from "../../../../test/support/shared-data.ts";
import { readClaim } from "../../checkers/logic/index.ts";
import { nameClashIn } from "./names.ts";

/** Undefined where the formulas cannot be read. */
function clashIn(premises: string[], claim: string): string | null | undefined {
  const read = readClaim({ premises, claim });
  return "fault" in read ? undefined : nameClashIn([...read.premises, read.claim]);
}

it("looks inside equalities, functions and the longest chains", () => {
  expect(clashIn(["boss(mother(ann)) = bo"], "¬Mother(bo)")).toBe("the thing mother(_) and the predicate Mother(_)");
  expect(clashIn([`P${"∧p".repeat(998)}`], "⊤")).toBe("the predicate P and the predicate p");
});

it.skipIf(!hasSharedData)("finds no clash in FOLIO's own validation formulas", () => {
  const rows = readSharedLines<{ "premises-FOL": string[]; "conclusion-FOL": string }>(
    "native/folio-validation-first100.jsonl",
  );
  const clashes = rows.map((row) => clashIn(row["premises-FOL"], row["conclusion-FOL"]));
  expect(clashes.filter((clash) => clash !== undefined)).toEqual(Array(98).fill(null));
});
