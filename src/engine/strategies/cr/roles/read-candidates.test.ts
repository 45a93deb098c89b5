import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { Candidate } from "../../../domain/graph.ts";
import { showCandidate } from "../../../prompting/show-steps.ts";
import { proposer } from "./proposer.ts";

const SOURCE = `const o = {\n  answer: 1,\n\n  steps: 2 | 4,\n  why: "<|x|> | uses: s9",\n};\nc2: for (;;) break c2;\nstatus: o`;
const fenced = (language = "js"): string => `\`\`\`${language}\n${SOURCE}\n\`\`\``;
const PROGRAM = { kind: "program", source: SOURCE };

function read(text: string, truncated = false): Candidate[] | undefined {
  return proposer.parse({ text, reasoning: null, truncated })?.map(({ candidate }) => candidate);
}

test.each([
  `Proposed Steps: c1: Count. | uses: s1\n${fenced()}\nc2: Done. | uses: c1`,
  `c1: Count. | uses: s1\n\n${fenced("")}\n\nc2: Done. | uses: c1`,
  `c1: Count. | uses: s1\n${fenced("java")}\nc2: Done. | uses: c1`,
  `Proposed Steps: c1: Count. | uses: s1\n${fenced("")}\nc2: Done. | uses: c1`,
  `c1: Count. | program: ${fenced("javascript")}\n| uses: s1\nc2: Done. | uses: c1`,
  `c1: Count. | uses: s1\nHere is the code:\n${fenced()}\nOutput:\n\`\`\`\n41\n\`\`\`\nc2: Done. | uses: c1`,
  `c1: Count. | uses: s1 | output: 41\n${fenced()}\n\`\`\`output\n41\n\`\`\`\nc2: Done. | uses: c1`,
  `1. Count. | uses: s1\n${fenced().replace(/^/gm, "   ")}\n2. Done. | uses: c1`,
  `\`\`\`\nProposed Steps:\nc1: Count. | uses: s1\n${fenced()}\nc2: Done. | uses: c1\n\`\`\``,
  JSON.stringify({ proposed_steps: [`c1: Count. | uses: s1\n${fenced()}`, "c2: Done. | uses: c1"] }),
  JSON.stringify({ steps: [{ claim: "Count.", uses: "s1", code: SOURCE }, "c2: Done. | uses: c1"] }),
])("reads a program whole: %j", (text) => {
  expect(read(text)).toMatchObject([
    { claim: "Count.", depends_on: ["s1"], formal: PROGRAM },
    { claim: "Done.", depends_on: ["c1"], formal: null },
  ]);
});

test("takes a program with no words, and drops one that the token cap cut", () => {
  expect(read(fenced())).toMatchObject([{ formal: PROGRAM }]);
  expect(read("c1: First.\nc2: Count.\n```js\nlet a = 1;\nc3: a", true)).toMatchObject([{ claim: "First." }]);
});

test("shows any program so that it starts no line and reads back the same", async () => {
  const line = fc.oneof(fc.string(), fc.constantFrom("```", "````js", "s2: 1 = 2", "Verdict: valid", "", "  x"));
  await fc.assert(
    fc.property(fc.array(line), (lines) => {
      const formal = { kind: "program", source: ["start", ...lines, "end"].join("\n") };
      const shown = showCandidate({ claim: "Count.", rationale: "", depends_on: [], formal, citations: [] });
      expect(shown).not.toMatch(/\n\S/);
      expect(read(`c1: ${shown}`)).toMatchObject([{ claim: "Count.", formal }]);
    }),
    { seed: 1 },
  );
});
