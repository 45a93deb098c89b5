import * as fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { longTexts } from "../../../test/support/awkward-text.ts";
import { checkQuotations, falseQuotationIn } from "./check-quotations.ts";

function holds(text: string, quote: string): boolean {
  return Array.isArray(checkQuotations([{ id: "a", text }], [{ document_id: "a", quote }]));
}

test.each([
  ["The limit is 700 dollars.", "The limit is **700 dollars**.", true],
  ["Covered:\n- **bikes**\n- phones", "Covered: - bikes - phones", true],
  ["> The limit is\n> 700 dollars.", "The limit is 700 dollars.", true],
  ["The limit\nis \\$700.", "The limit\\nis $700.", true],
  ["限额是**700**元", "限额是700元", true],
  ["It is **-5** degrees.", "is -5 degrees", true],
  ["Pages 10-15 apply.", "15 apply", true],
  ["The <b>limit</b> is 700[^1] a year.", "The limit is 700 a year.", true],
  ["See [the limit][1] here.", "See the limit here.", true],
  ["1. Call us.\n2. Send the form.", "Call us. Send the form.", true],
  ["The limit is\n700. Phones are extra.", "The limit is Phones are extra.", false],
  ["Take a[i][j].", "Take ai.", false],
  ["Refunds? You can't.", "Refunds? You can", false],
  ["It is non-refundable after May.", "refundable after May", false],
  ["It is -5 degrees.", "5 degrees", false],
  ["It is **-5** degrees.", "5 degrees", false],
  ["Take 2*3 and 4*5.", "Take 23 and 45.", false],
  ["Take 2**3.", "Take 23.", false],
  ["Take 2 * 3.", "Take 2 3.", false],
  ["Set max_risk.", "Set maxrisk.", false],
  ["The limit is ~~500~~ 700.", "The limit is 500", false],
  ["Pay if the age is\n> 5", "the age is 5", false],
  ["| 7 | 00 |", "700", false],
])("%j holds %j: %s", (text, quote, isTrue) => expect(holds(text, quote)).toBe(isTrue));

test("the words that a Markdown renderer shows are a true quotation, and not once a word is changed or left out", async () => {
  const word = fc.constantFrom("limit", "bicycles", "700", "$1,200", "-5", "3.5", "2*3", "a_b", "not", "(EU)", "year.");
  const span = fc
    .tuple(
      fc.array(word, { minLength: 1, maxLength: 3 }),
      fc.constantFrom("@", "**@**", "_@_", "__@__", "`@`", "[@](https://example.com/a_b)", "**_@_**"),
    )
    .map(([words, marks]) => marks.split("@").join(words.join(" ")));
  const layout = fc.constantFrom(
    "@ @",
    "@\n@",
    "## @\n@",
    "- @\n- @",
    "* @\n  * @",
    "> See @\n> @",
    "@<br>@",
    "| @ | @ |\n|---|--:|",
  );
  const block = fc.tuple(layout, span, span).map(([frame, ...spans]) => frame.replace(/@/g, () => spans.shift() ?? ""));
  const property = fc.property(fc.array(block, { minLength: 1, maxLength: 3 }), fc.nat(), (blocks, place) => {
    const text = ["Start", ...blocks, "End"].join("\n\n");
    // Two products in one paragraph would be rendered as emphasis.
    const html = marked.parse(text.replaceAll("2*3", "2\ue0003"), { async: false }).replaceAll("\ue000", "*");
    const words = html
      .replace(/<[^>]*>/g, " ")
      .trim()
      .split(/\s+/);
    const at = 1 + (place % (words.length - 2));
    const changed = words[at]?.replace(/^-|\*|[\p{L}\d]/u, (first) => (/[-*]/.test(first) ? "" : "9")) ?? "";
    expect(holds(text, words.join(" ")), text).toBe(true);
    expect(holds(text, words.with(at, changed).join(" ")), text).toBe(false);
    expect(holds(text, words.toSpliced(at, 1).join(" ")), text).toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("long and awkward documents are searched quickly", () => {
  for (const text of longTexts()) expect(holds(text, "absent words")).toBe(false);
}, 20_000);

const documents = [
  { id: "policy", text: "The limit for bicycles is 700 dollars." },
  { id: "form", text: "The bicycle was stolen." },
];
const INVENTED = "Bicycles are covered worldwide.";

test.each([
  [{ citations: [{ document_id: "policy", quote: INVENTED }] }, "is not in policy"],
  [{ documentId: "form", quotes: ["700 dollars"] }, "is in policy, not in form"],
  [{ document_id: "terms", quote: "700 dollars" }, "is in policy, not in terms"],
  [{ citations: [{ source: "policy", text: "800 dollars" }] }, "is not in policy"],
  [[{ reasons: { supportingQuote: INVENTED } }], "is not in any document"],
])("the answer %j has a quotation that %s", (answer, fault) => {
  expect(falseQuotationIn(JSON.stringify(answer), documents, "Is it covered?")).toContain(fault);
});

test.each([
  { citations: [{ source: "Section 2", quote: "limit for bicycles is 700" }] },
  { quote: "$120 a year", reason: INVENTED, text: INVENTED, citations: ["Section 2 of the policy"] },
  { document_id: "policy", quote: "" },
  { quote: "I lost my bike" },
])("the answer %j has no false quotation", (answer) => {
  expect(falseQuotationIn(JSON.stringify(answer), documents, "I lost my bike. Is it covered?")).toBeNull();
});

test("with no documents, a field named quote may hold anything", () => {
  expect(falseQuotationIn(JSON.stringify({ quote: INVENTED }), [], "Write a slogan.")).toBeNull();
});
