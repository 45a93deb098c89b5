import { describe, expect, test } from "vitest";
import { sandbox } from "../../../../cli/sandbox.ts";
import { verifyReceipt } from "../../../../cli/verify.ts";
import { runInProcess, scriptedModel } from "../../../../test/support/engine.ts";
import { receiptInProcess } from "../../../../test/support/receipts.ts";
import { newProgramConfig } from "../../new-program.ts";
import { fenced } from "../../prompting/replies/code-blocks.ts";
import { readCode } from "../../prompting/replies/read-code.ts";
import { DEMOS } from "./demos.ts";
import { runForAnswer } from "./run-program.ts";

const config = newProgramConfig("general");
const rows = Array.from({ length: 2_000 }, (_, index) => `A${index},${index % 2 ? "north" : "south"},0.10`);
const orders = { id: "sales", text: ["order,region,amount", ...rows].join("\n") };
const problem = { text: "What is the total amount for the north region?", documents: [orders] };
const READS = fenced('const answer = sum(tables.sales.filter((r) => r.region === "north").map((r) => r.amount));');
const COPIES = fenced("const answer = 0.1 + 0.1;");
const GUESS = "I see two rows: 0.1 + 0.1 = 0.2.\nAnswer: 0.2";

async function solve(script: string[], options: object = {}) {
  const model = scriptedModel(script);
  const { result } = await runInProcess({ problem, config, model, strategy: "auto", ...options });
  expect(model.requests).toHaveLength(script.length);
  return { result, prompts: model.requests.map(({ messages }) => messages.map(({ content }) => content).join("\n")) };
}

describe("a table that no prompt can hold", () => {
  test("is shown to the writer of programs as an outline", async () => {
    const { result, prompts } = await solve([READS], { strategy: "pal" });
    expect(result.answer).toBe("100");
    expect(prompts[0]).toContain('The table "sales" has 2000 rows.');
    expect(prompts[0]).toContain('"region" (one of ["south","north"]), "amount" (numbers)');
    expect(prompts[0]).toContain('{"order":"A2","region":"south","amount":0.1}');
    expect(prompts[0]).not.toContain("A3");
  });

  test("gets the answer of programs, and never of a chain that they do not bear out", async () => {
    const { result } = await solve([GUESS, READS, READS]);
    expect(result).toMatchObject({ answer: "100", evidence: { class: "one_kind_agrees" } });
    expect(result.warnings.join()).toContain("A chain was set aside");
  });

  test.each([
    COPIES,
    fenced("// From the documents and tables\nconst answer = 0.1 + 0.1;"),
    fenced("const tables = { sales: [0.1, 0.1] };\nconst answer = sum(tables.sales);"),
  ])("sends back a program that copies the rows that it saw, even if the chain agrees: %j", async (copies) => {
    const { result, prompts } = await solve([GUESS, copies, READS, READS]);
    expect(result.answer).toBe("100");
    expect(prompts[2]).toContain('It must read the rows from tables["sales"]');
  });

  test("gets no answer if no program reads it", async () => {
    const { result } = await solve([GUESS, COPIES, COPIES, COPIES, COPIES]);
    expect(result).toMatchObject({ status: "incomplete", answer: null });
  });

  test("does not stop a question about another document", async () => {
    const policy = { id: "policy", text: "Refunds are paid within 14 days." };
    const asked = { text: "Within how many days are refunds paid?", documents: [orders, policy] };
    const { result } = await solve(["Answer: 14", fenced("const answer = 14;")], { problem: asked });
    expect(result.answer).toBe("14");
  });

  test("may come as many short files with the same columns", async () => {
    const documents = Array.from({ length: 20 }, (_, week) => ({
      id: `week${week}`,
      text: ["order,region,amount", ...rows.slice(40 * week, 40 * week + 40)].join("\n"),
    }));
    const reads = fenced(
      'const answer = sum(Object.values(tables).flat().filter((r) => r.region === "north").map((r) => r.amount));',
    );
    const first = fenced("const answer = sum(tables.week0.map((r) => r.amount));");
    const named = { text: "What is the total amount of week0?", documents };
    expect((await solve([first], { problem: named, strategy: "pal" })).result.answer).toBe("4");
    const { result, prompts } = await solve([GUESS, first, reads, reads], { problem: { ...problem, documents } });
    expect(result.answer).toBe("40");
    expect(prompts[1]).toContain('800 rows are spread over 20 tables. All of them are ["week0","week1",');
    expect(prompts[2]).toContain('It must read the rows from ["week0","week1",');
  });

  test("need not be read by a program that reads another long table", async () => {
    const staff = { id: "staff", text: `name,pay\n${"Mo,2\n".repeat(50)}` };
    const reads = fenced("const answer = sum(tables.staff.map((r) => r.pay));");
    const asked = { text: "What do we spend on those who make the sales?", documents: [orders, staff] };
    expect((await solve([reads], { problem: asked, strategy: "pal" })).result.answer).toBe("100");
  });

  describe("beside a text that matches the question better", () => {
    const beside = (text: string, note: string) => ({
      problem: { text, documents: [orders, { id: "note", text: note }] },
    });
    const POLICY = "Sales can be refunded within 14 days. The manager approves each refund.";

    test.each([
      ["Which region has the best sales?", "The best region has the most sales, north or south.", "north", '"north"'],
      ["Is the report's total of sales over 500?", "No report is due but the total of sales.", "no", '"no"'],
      ["What is the commission on sales?", "The commission on sales is 5 percent.", "5", "100 * 5 / 100"],
    ])("must still be read for %j", async (text, note, answer, source) => {
      const script = [`I make it 100.\nAnswer: ${answer}`, ...Array(4).fill(fenced(`const answer = ${source};`))];
      expect((await solve(script, beside(text, note))).result.answer).toBeNull();
    });

    test.each([
      ["Within how many days can sales be refunded?", "14", "14"],
      ["Who approves a refund on sales?", "The manager", '"The manager"'],
    ])("need not be read for %j", async (text, answer, source) => {
      const { result } = await solve([`Answer: ${answer}`, fenced(`const answer = ${source};`)], beside(text, POLICY));
      expect(result.answer).toBe(answer);
    });
  });

  test("is read by a program that finds no such row", async () => {
    const counts = fenced("const answer = Object.values(tables).flat().filter((r) => r.amount > 500).length;");
    expect((await solve([counts], { strategy: "pal" })).result.answer).toBe("0");
  });

  test("does not hide a short file with the same columns", async () => {
    const documents = [orders, { id: "returns", text: "order,region,amount\nR1,west,7\nR2,west,44" }];
    const asked = { text: "What is the amount of R2 in returns?", documents };
    const { result, prompts } = await solve([fenced("const answer = 44;")], { problem: asked, strategy: "pal" });
    expect(result.answer).toBe("44");
    expect(prompts[0]).toContain("R2,west,44");
  });

  test("is in the receipt, whose check fails once a far row changes", async () => {
    const receipt = await receiptInProcess({ problem, config, model: scriptedModel(["Answer: 100", READS]) });
    expect(verifyReceipt(receipt)).toMatchObject({ ok: true, verification: "checked" });
    const documents = [{ ...orders, text: orders.text.replace("A1999,north,0.10", "A1999,north,0.20") }];
    expect(verifyReceipt({ ...receipt, problem: { ...problem, documents } }).faults[0]?.reason).toContain(
      "It gives 100.1",
    );
  });
});

test("the first chain's answer stands where no program can be written", async () => {
  const broken = fenced("const answer = addDays(tomorrow);");
  const script = ["Answer: 05/01/2021", broken, "Answer: 05/02/2021", broken, "Answer: 05/03/2021"];
  const { result } = await solve(script, {
    problem: "Yesterday was April 30, 2021. What is the date?",
    strategy: "cr",
  });
  expect(result).toMatchObject({ answer: "05/01/2021", needs_review: true });
});

describe("a dispute between the first chain and the first program", () => {
  const [dated, plain] = ["What is the date 3 days after 2021-04-30?", "What is 3 more than 30?"];
  const [addsDays, adds] = [fenced('const answer = addDays("2021-04-30", 3);'), fenced("const answer = 30 + 3;")];

  test("goes to a program first where the helpers fit the problem", async () => {
    const { result } = await solve(["Answer: 2021-05-02", addsDays, addsDays], { problem: dated, strategy: "cr" });
    expect(result).toMatchObject({ answer: "2021-05-03", evidence: { class: "agree_after_dispute" } });
  });

  test("then goes to a chain, which can still win it", async () => {
    const script = ["Answer: 2021-05-02", addsDays, fenced("const answer = soon;"), "Answer: 2021-05-02"];
    const { result } = await solve(script, { problem: dated, strategy: "cr" });
    expect(result.answer).toBe("2021-05-02");
  });

  test("goes to a chain first on any other problem", async () => {
    const { result } = await solve(["Answer: 32", adds, "Answer: 32"], { problem: plain, strategy: "cr" });
    expect(result.evidence.solutions.map(({ kind }) => kind)).toEqual(["chain", "program", "chain"]);
  });
});

describe("a chain that marks no answer to a problem with choices", () => {
  const asked = { text: "Ann is left of Bo. Which is true?", choices: ["Bo is the leftmost.", "Ann is the leftmost."] };
  const working = "Let us go through the facts one by one, and see what they tell us about the two people.";
  const program = fenced(
    'const line = ordering(["Ann", "Bo"], ["Ann is left of Bo."]);',
    'const answer = line.which({ A: "Bo is the leftmost.", B: "Ann is the leftmost." });',
  );

  test.each(["So the correct option is:\n\n(B) Ann is the leftmost.", "The only true statement is (B)."])(
    "is read where it ends %j",
    async (ending) => {
      const { result } = await solve([`${working}\n${ending}`, program], { problem: asked, strategy: "cr" });
      expect(result.verification).toBe("checked");
    },
  );

  test("is never passed as prose where it picks none", async () => {
    const { result } = await solve([working, program, program], { problem: asked, strategy: "cr" });
    expect(result).toMatchObject({ answer: "B", verification: "none" });
  });
});

test.each([
  ["(in millions)", "12.6 million", true],
  ["€m", "€12.6 million", true],
  ["$'000", "12.6 thousand", true],
  ["(in thousands)", "12.6 million", false],
  ["Rent", "12.6 million", false],
])("under the heading %s, whether %s agrees with a program's 12.6 is %s", async (heading, said, agrees) => {
  const documents = [{ id: "report", text: `${heading} | 2019 | 2018\nSales | 56.7 | 44.1` }];
  const { result } = await solve([`Answer: ${said}`, fenced("const answer = 56.7 - 44.1;")], {
    problem: { text: "By how much did sales rise?", documents },
    strategy: "cr",
    config: { ...config, cr: { mode: "solutions", max_solutions: 2 } },
  });
  expect(result.evidence.class).toBe(agrees ? "two_kinds_agree" : "no_agreement");
});

const HELPERS = ["tables[", "documents[", "round(", "addDays(", "solutions(", "choiceThatHolds(", "ordering("];

test.each([
  ["Ann has 3 bags of 12 pears. How many pears is that?", []],
  ["What is 17.5% of $19.99, rounded to the cent?", ["round("]],
  ["What is the date 30 days after 2024-02-10?", ["addDays("]],
  ["Make a rota for Ann and Bo.", ["solutions("]],
  [{ text: "Ann is left of Bo. Who is first?", choices: ["Ann", "Bo"] }, ["ordering("]],
  [{ text: "Ann is seated next to Bo. Who is first?", choices: ["Ann", "Bo"] }, ["solutions(", "choiceThatHolds("]],
  [{ text: "How long is it?", documents: [{ id: "a", text: "A note." }] }, ["documents["]],
  [{ text: "When must I pay?", documents: [{ id: "a", text: "Sent on 2026-01-31." }] }, ["documents[", "addDays("]],
  [{ text: "What must I pay?", documents: [{ id: "a", text: "Sent on 2026-01-31." }] }, ["documents["]],
  [problem, ["tables[", "round("]],
])("the writer of a program for problem %# is told only of %j", async (asked, told) => {
  const helpersIn = async (version: object): Promise<string[]> => {
    const reply = fenced("const answer = Object.values(tables).length + 1;");
    const { prompts } = await solve([reply], { problem: asked, strategy: "pal", config: version });
    return HELPERS.filter((helper) => prompts[0]?.includes(helper));
  };
  expect(await helpersIn(config)).toEqual(told);
  expect(await helpersIn({})).toEqual([]);
});

test.each([
  ["longTable", "42.5"],
  ["shortTable", "-10"],
  ["dates", "02/08/1987"],
  ["ordering", "B"],
  ["rota", '{"Mon":"Jo","Tue":"Ida","Wed":"Jo"}'],
] as const)("the demo %s gives %s", (name, answer) => {
  const source = readCode({ text: DEMOS[name].output.program ?? "", reasoning: null, truncated: false })?.source ?? "";
  const trips = { id: "trips", text: "driver,kind,fare\nMo,city,12.4\nMo,airport,40.2\nAl,airport,2.3" };
  expect(runForAnswer(sandbox, source, [trips])).toMatchObject({ answer });
});
