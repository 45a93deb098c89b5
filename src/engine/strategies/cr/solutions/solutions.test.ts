import { describe, expect, test } from "vitest";
import { sandbox } from "../../../../../cli/sandbox.ts";
import {
  type InProcessOptions,
  memoryJournal,
  pastRun,
  runInProcess,
  sessionWith,
} from "../../../../../test/support/engine.ts";
import { receiptInProcess } from "../../../../../test/support/receipts.ts";
import { decisions, inputsOf, invalid, VALID } from "../../../../../test/support/script.ts";
import { chain, js, modelWith, newVersion, PEARS, program } from "../../../../../test/support/solutions.ts";
import type { AttemptResult } from "../../../domain/model.ts";
import { verifyReceipt } from "../../../receipts/verify.ts";

type Scripts = Parameters<typeof modelWith>[0];

/** Also checks what must hold of every run: that it replays from any point of its journal, and that its receipt holds. */
async function solve(scripts: Scripts, { config, ...rest }: Partial<InProcessOptions> = {}, traits = {}) {
  const options = { problem: PEARS, ...rest, config: newVersion({ ...config }, rest.task) };
  const model = modelWith(scripts, traits);
  const run = await runInProcess({ ...options, model });
  const replay = { ...options, model: modelWith({}, traits), journal: memoryJournal(run.entries) };
  const receipt = await receiptInProcess(replay);
  expect((await runInProcess(replay)).result).toEqual(run.result);
  const { verification, evidence } = run.result;
  expect(verifyReceipt(receipt, sandbox)).toMatchObject({
    faults: [],
    verification,
    evidence: { class: evidence.class },
  });
  const answers = evidence.solutions.map(
    ({ kind, answer, refuted }) => `${kind} ${answer}${refuted ? " refuted" : ""}`,
  );
  return { ...run, model, answers };
}

const failure = (code: string): AttemptResult =>
  ({ tokens: null, failure: { code, message: `It was ${code}.`, retry_in_ms: null } }) as AttemptResult;

describe("a chain and a program that agree", () => {
  test("give a checked answer in two calls, with the steps that both reached", async () => {
    const { result, events } = await solve({ chains: [chain()], formal: [program()] });
    expect(result).toMatchObject({
      status: "completed",
      answer: "57",
      explanation: "The crate holds 6 * 12 = 72 pears.\nSo 72 - 15 = 57 are good.",
      verification: "checked",
      needs_review: false,
      usage: { calls: 2 },
      warnings: [],
      steps: [
        { id: "s1", claim: "The crate holds 6 * 12 = 72 pears.", depends_on: [], verified_by: "agreement" },
        { id: "s2", claim: "So 72 - 15 = 57 are good.", depends_on: ["s1"], verified_by: "agreement" },
        { id: "s3", claim: "A program gives 57.", formal: { kind: "program" }, verified_by: "agreement" },
      ],
    });
    expect(result.evidence).toEqual({
      class: "two_kinds_agree",
      solutions: [
        { kind: "chain", answer: "57", agrees: true },
        { kind: "program", answer: "57", agrees: true },
      ],
    });
    expect(events.filter(({ type }) => type === "solution.proposed")).toHaveLength(2);
  });

  test("are asked blind, and the chain exactly as cot asks it", async () => {
    const { model } = await solve({ chains: [chain()], formal: [program()] });
    const alone = await solve({ chains: [chain()] }, { strategy: "cot" });
    expect(model.requests[0]).toEqual(alone.model.requests[0]);
    expect(inputsOf(model, 1)).toEqual({ problem: PEARS });
  });

  test("confirm no number that the problem gives, and link past a step that only one reached", async () => {
    const text = "There are 15 bruised pears.\nIt holds 6 * 12 = 72.\nThen 72 - 10 = 62.\nAnd 62 - 5 = 57.\nAnswer: 57";
    const { result } = await solve({ chains: [text], formal: [js("const b = 15, all = 6 * 12, answer = all - b;")] });
    expect(result.steps.map(({ claim, depends_on }) => [claim, depends_on])).toEqual([
      ["It holds 6 * 12 = 72.", []],
      ["And 62 - 5 = 57.", ["s1"]],
      ["A program gives 57.", []],
    ]);
  });

  test("are of one kind where the program only states its answer", async () => {
    const { result, answers } = await solve({ chains: [chain()], formal: [js("// 72 - 15\nconst answer = 57;")] });
    expect(answers).toEqual(["chain 57", "chain 57"]);
    expect(result).toMatchObject({ verification: "none", evidence: { class: "one_kind_agrees" }, steps: [] });
  });
});

describe("a dispute", () => {
  test("goes on with the kinds in turn, warmer and under another prompt, until two agree", async () => {
    const { result, answers, model } = await solve({ chains: [chain(1), chain(2)], formal: [program(), program()] });
    expect(answers).toEqual(["chain 71", "program 57", "chain 70", "program 57"]);
    expect(result).toMatchObject({ answer: "57", verification: "none", evidence: { class: "agree_after_dispute" } });
    expect(model.requests.map(({ temperature }) => temperature)).toEqual([0.3, 0.3, 0.7, 0.7]);
    expect(new Set(model.requests.map(({ messages }) => JSON.stringify(messages))).size).toBe(4);
    expect(inputsOf(model, 2)).toEqual({ problem: PEARS });
  });

  test("that nothing settles gives the first chain, for review", async () => {
    const { result } = await solve({ chains: [1, 2, 3].map(chain), formal: [4, 5].map(program) });
    expect(result).toMatchObject({
      status: "completed",
      answer: "71",
      needs_review: true,
      evidence: { class: "no_agreement" },
      steps: [{ claim: "The crate holds 6 * 12 = 72 pears." }],
      usage: { calls: 5 },
    });
  });

  test("is one where the chain's answer is wordy, too", async () => {
    const wordy = "Answer: The crate has 72 pears and 14 are bruised, so 58 of them are good.";
    const { result } = await solve({ chains: [wordy, chain()], formal: [program()] });
    expect(result).toMatchObject({ answer: "57", evidence: { class: "agree_after_dispute" } });
  });

  test("that a full session ends keeps its solutions, and a receipt that holds", async () => {
    const scripts = { chains: [chain()], formal: [program()] };
    const { result, answers } = await solve(scripts, { earlierRuns: sessionWith(499) });
    expect(result).toMatchObject({ stop_reason: "max_session_steps", steps: [{ verified_by: "agreement" }] });
    expect(answers).toEqual(["chain 57", "program 57"]);
  });

  test("keeps the first chain at a limit", async () => {
    const { result } = await solve({ chains: [chain(1)], formal: [program()] }, { limits: { max_calls: 2 } });
    expect(result).toMatchObject({ status: "incomplete", stop_reason: "max_calls", answer: "71", needs_review: true });
  });

  test("can build on the confirmed steps", async () => {
    const config = { cr: { on_dispute: "build" } };
    const { model } = await solve({ chains: [chain(1), chain()], formal: [program()] }, { config });
    expect(inputsOf(model, 2)).toEqual({ problem: PEARS, confirmed_steps: "The crate holds 6 * 12 = 72 pears." });
  });

  const verifying = { config: { cr: { on_dispute: "verify", max_solutions: 3 } } };
  const disputed = { chains: [chain(1), chain()], formal: [program()] };

  test("can ask the Verifier where the two part, and pass its reason on", async () => {
    const { model, result } = await solve({ ...disputed, verdicts: [invalid("15 are bruised.")] }, verifying);
    expect(inputsOf(model, 2)).toMatchObject({
      candidate_step: "So 72 - 1 = 71 are good.",
      other_solution: expect.stringMatching(/pears - 15/),
    });
    expect(inputsOf(model, 3).review).toContain("15 are bruised.");
    expect(result).toMatchObject({ answer: "57", evidence: { class: "agree_after_dispute" } });
  });

  test("is not settled by a solution that was told the answer", async () => {
    const { result } = await solve({ ...disputed, verdicts: [invalid("It should be 57.")] }, verifying);
    expect(result).toMatchObject({
      answer: "71",
      evidence: { class: "no_agreement", solutions: [{}, {}, { saw_answer: true }] },
    });
  });

  test("goes on without a weak Verifier, and without one that gives nothing", async () => {
    expect((await solve(disputed, verifying, { weakVerifier: true })).result).toMatchObject({
      answer: "57",
      usage: { calls: 3 },
    });
    expect((await solve({ ...disputed, verdicts: [failure("empty_reply")] }, verifying)).result.answer).toBe("57");
  });
});

describe("screening", () => {
  const slip = "The crate holds 6 * 12 = 74 pears.\nSo 74 - 15 = 59 are good.\nAnswer: 59";

  test("rejects a false sum with its dependants, and the chain then disputes nothing", async () => {
    const { result, events, answers } = await solve({ chains: [slip, chain()], formal: [program()] });
    expect(decisions(events).slice(0, 2)).toEqual(["1 c1 rejected by checker", "1 c2 rejected by screen"]);
    expect(answers).toEqual(["chain 59 refuted", "program 57", "chain 57"]);
    expect(result).toMatchObject({ answer: "57", verification: "checked" });
  });

  test.each([
    "6 * 12 = 74. Wait, that is off.\n6 * 12 = 72.\n72 - 15 = 57.",
    "Let x be the good pears, so x + 15 = 72.\nThen x = 57.",
    "Good ones (57) and bruised ones (15) = 57 + 15 = 72.\n72 - 15 = 57.",
    "A pear costs 1.5 * 2 = 300 cents.\nBoxes 1-5 = 60 pears.\n72 - 15 = 57.",
    "A box is 100 / 6 = 16.7 percent of it.\n72 - 15 = 57.",
  ])("spares the answer of %j", async (working) => {
    const { result } = await solve({ chains: [`${working}\nAnswer: 57`], formal: [program()] });
    expect(result).toMatchObject({ verification: "checked", usage: { calls: 2 } });
  });

  const check = (test: string) => ({ config: { task: { check: `function check(p, answer) { return ${test}; }` } } });

  test("tells the next solution what the version's own check refused", async () => {
    const scripts = { chains: [chain(2), chain()], formal: [program(4)] };
    const { result, model } = await solve(scripts, check("answer % 2 === 1"));
    expect(inputsOf(model, 2).review).toMatch(/"70" is wrong.*"68" is wrong/s);
    expect(result).toMatchObject({ answer: "57", verification: "checked", evidence: { class: "own_check" } });
  });

  test("does not stop at an own check that two different answers pass", async () => {
    const { result } = await solve({ chains: [chain(1), chain()], formal: [program()] }, check("answer > 0"));
    expect(result).toMatchObject({ answer: "57", usage: { calls: 3 } });
  });

  test("never returns an answer that was refuted", async () => {
    const { result } = await solve({ chains: [1, 2, 3].map(chain), formal: [4, 5].map(program) }, check("false"));
    expect(result).toMatchObject({ stop_reason: "refuted", answer: null, evidence: { class: "no_answer" } });
  });

  test("needs no second solution for an answer that is proved", async () => {
    const { result } = await solve({ chains: ["Answer: 72"] }, { task: "math", problem: "Compute 6 * 12." });
    expect(result).toMatchObject({ answer: "72", verification: "proved", usage: { calls: 1 } });
  });
});

describe("a solution that gives no answer", () => {
  test("is followed by the next, and a program that threw goes back with the reason", async () => {
    const { result, model } = await solve({
      chains: [chain(1), chain()],
      formal: [js("const answer = x;"), program()],
    });
    expect(inputsOf(model, 3)).toMatchObject({
      failed_program: "const answer = x;",
      failure: expect.stringMatching(/not defined/),
    });
    expect(result).toMatchObject({ answer: "57", warnings: [expect.stringMatching(/^Solution 2 gave no answer/)] });
  });

  test("from a role that sends nothing is not asked for again", async () => {
    const { answers } = await solve({ chains: [1, 2, 1].map(chain), formal: [failure("empty_reply")] });
    expect(answers).toEqual(["chain 71", "chain 70", "chain 71"]);
  });

  test("for a provider's fault ends the run, on the chain if there is one", async () => {
    const down = [failure("model_unavailable")];
    expect((await solve({ chains: [chain()], formal: down })).result).toMatchObject({
      answer: "57",
      evidence: { class: "one_solution" },
      warnings: [expect.stringContaining("model_unavailable")],
    });
    const { result } = await solve({ chains: down, formal: down });
    expect(result).toMatchObject({ status: "failed", error: { code: "model_unavailable" } });
  });

  test("because the problem does not give enough is a finding", async () => {
    const lacks = "It does not say how many are bruised.\nAnswer: It cannot be determined.";
    const { result } = await solve({ chains: [lacks, "Answer: Not enough information"], formal: [program()] });
    expect(result).toMatchObject({
      stop_reason: "insufficient_information",
      answer: null,
      gaps: ["It does not say how many are bruised."],
    });
  });
});

describe("an answer in prose", () => {
  const problem = "How should I store pears?";
  const ADVICE = "Keep them cool and dry, and take out any that are bruised.";
  const advice = (...steps: string[]) => `${steps.join("\n")}\nAnswer: ${ADVICE}`;
  const formal = [js('const answer = "Cool";')];

  test("is judged whole in one call, after one wasted", async () => {
    const { result, answers } = await solve(
      { chains: [advice("Pears ripen fast.")], formal, verdicts: [VALID] },
      { problem },
    );
    expect(result).toMatchObject({ answer: ADVICE, verification: "judged", needs_review: false, usage: { calls: 3 } });
    expect(result.steps.map(({ claim }) => claim)).toEqual(["Pears ripen fast.", ADVICE]);
    expect(answers).toEqual([`chain ${ADVICE}`]);
  });

  test("is not judged past a false sum in its own words", async () => {
    const chains = [`Answer: ${ADVICE} In a year you will save 12 * 50 = 700 pears.`];
    const options = { problem, config: { cr: { max_solutions: 2 } } };
    expect((await solve({ chains, formal, verdicts: [VALID] }, options)).result.verification).toBe("none");
  });

  test("goes on from the steps before the first faulty one", async () => {
    const chains = [advice("Pears ripen fast.", "Heat slows that."), advice("Pears ripen fast.", "Cold slows that.")];
    const verdicts = [invalid("Step 2: heat speeds it."), VALID];
    const { result, events, model } = await solve({ chains, formal, verdicts }, { problem });
    expect(decisions(events).slice(0, 2)).toEqual(["1 c1 accepted by model", "1 c2 rejected by model"]);
    expect(inputsOf(model, 3)).toMatchObject({
      confirmed_steps: "Pears ripen fast.",
      review: "Step 2: heat speeds it.",
    });
    expect(result.steps.map(({ claim }) => claim)).toEqual(["Pears ripen fast.", "Cold slows that.", ADVICE]);
    expect(result.verification).toBe("judged");
  });

  test.each([[invalid("Step 2: no.")], ["Hmm."], [failure("empty_reply")]])("is not judged on %j", async (verdict) => {
    const options = { problem, config: { cr: { max_solutions: 2 } } };
    const { result } = await solve({ chains: [advice("Pears ripen fast.")], formal, verdicts: [verdict] }, options);
    expect(result).toMatchObject({ answer: ADVICE, verification: "none", steps: [] });
  });
});

describe("logic", () => {
  const options = {
    task: "logic",
    problem: { premises: ["Every owl is a bird.", "Hoot is an owl."], conclusion: "Hoot is a bird." },
  } as const;
  const translation = "Premises:\n∀x (Owl(x) → Bird(x))\nOwl(hoot)\nConclusion: Bird(hoot)";

  test("is checked where a chain and a translation agree", async () => {
    const { result, answers } = await solve(
      { chains: ["An owl is a bird.\nAnswer: true"], formal: [translation] },
      options,
    );
    expect(answers).toEqual(["chain True", "translation True"]);
    expect(result).toMatchObject({
      verification: "checked",
      steps: [{ formal: { kind: "translation" }, verified_by: "agreement" }],
    });
  });

  test("is not checked on a translation alone", async () => {
    const { result } = await solve({ chains: ["Answer: False", "Answer: False"], formal: [translation] }, options);
    expect(result).toMatchObject({ answer: "False", verification: "none" });
  });

  test("in formulas has a receipt that holds where the version's check refuses the finding", async () => {
    const config = { cr: { max_solutions: 1 }, task: { check: "() => false" } };
    const { result } = await solve({ chains: ["Answer: True"] }, { task: "logic", problem: translation, config });
    expect(result.stop_reason).toBe("refuted");
  });

  test("in formulas needs no model", async () => {
    const { result } = await solve({}, { task: "logic", problem: translation });
    expect(result).toMatchObject({ answer: "True", verification: "proved", usage: { calls: 0 } });
  });
});

describe("with the rest of a version", () => {
  const answer_schema = { type: "object", properties: { good: { type: "integer" } }, required: ["good"] };

  test("answers agree as JSON, and one that breaks the schema goes back with the reason", async () => {
    const chains = [
      '{"reasoning": "72 - 15 = 57.", "answer": {"good": "many"}}',
      '{"reasoning": "72 - 15 = 57.", "answer": {"good": 57}}',
    ];
    const formal = [js("const answer = { good: 6 * 12 - 15 };")];
    const { result, model } = await solve({ chains, formal }, { problem: { text: PEARS, answer_schema } });
    expect(inputsOf(model, 2).review).toContain("does not fit");
    expect(result).toMatchObject({ output: { good: 57 }, verification: "checked" });
  });

  test("a step cites the words that it quotes from a document", async () => {
    const documents = [{ id: "note", text: "Each crate holds 6 boxes of 12 pears." }];
    const chains = ['It says "holds 6 boxes of 12 pears", so 6 * 12 = 72.\nAnswer: 72'];
    const { result, model } = await solve(
      { chains, formal: [program(0)] },
      { problem: { text: "How many pears?", documents } },
    );
    expect(inputsOf(model, 1).documents).toContain("6 boxes");
    expect(result.steps[0]?.citations).toEqual([{ document_id: "note", quote: "holds 6 boxes of 12 pears" }]);
  });

  test("a follow-up sees the earlier steps, and builds on the one whose result it uses", async () => {
    const model = modelWith({ chains: [chain()], formal: [program()] });
    const earlierRuns = [await pastRun({ problem: PEARS, config: newVersion(), model })];
    const scripts = { chains: ["Twice that is 57 * 2 = 114.\nAnswer: 114"], formal: [js("const answer = 57 * 2;")] };
    const run = await solve(scripts, { problem: "And in two such crates?", earlierRuns });
    for (const request of [0, 1]) expect(inputsOf(run.model, request).earlier_steps).toContain("72 - 15 = 57");
    expect(run.result.verification).toBe("checked");
    expect(run.result.steps.map(({ id, depends_on }) => `${id}<${depends_on}`)).toEqual([
      "s1<",
      "s2<s1",
      "s4<s2",
      "s5<",
    ]);
  });

  test("a follow-up that only repeats an earlier result is not checked by that", async () => {
    const scripts = { chains: [chain(1)], formal: [program(1)] };
    const earlierRuns = [await pastRun({ problem: PEARS, config: newVersion(), model: modelWith(scripts) })];
    const { result } = await solve(scripts, { problem: "Are you sure?", earlierRuns });
    expect(result).toMatchObject({ answer: "71", verification: "none", usage: { calls: 2 } });
  });

  test("branches share the most solutions", async () => {
    const config = { cr: { branches: 3, max_solutions: 3 } };
    const { result } = await solve({ chains: [chain(), chain()], formal: [program()] }, { config });
    expect(result).toMatchObject({ answer: "57", verification: "checked", usage: { calls: 3 } });
  });

  test("branches that each agree, on different answers, are a dispute", async () => {
    const config = { cr: { branches: 2 } };
    const apart = await solve({ chains: [15, 1].map(chain), formal: [15, 1].map(program) }, { config });
    expect(apart.result).toMatchObject({
      answer: "57",
      verification: "none",
      evidence: { class: "agree_after_dispute" },
    });
    const together = await solve({ chains: [15, 15].map(chain), formal: [program(), program()] }, { config });
    expect(together.result.verification).toBe("checked");
  });

  test("a round that repeats its hint earns no label by that", async () => {
    const config = { cr: { hint_rounds: 1 } };
    const { result, model } = await solve(
      { chains: [chain(), chain(), chain()], formal: ["No.", program()] },
      { config },
    );
    expect(inputsOf(model, 4).hints).toBe("57");
    expect(result).toMatchObject({ answer: "57", verification: "none", usage: { calls: 5 } });
  });
});

describe("auto", () => {
  const auto = (easy_below: number, more = {}) =>
    ({ strategy: "auto", config: { router: { easy_below, hard_above: 1 }, ...more } }) as const;

  test("gives an easy problem one chain", async () => {
    const { result } = await solve({ chains: [chain()] }, auto(1));
    expect(result).toMatchObject({ answer: "57", route: { path: ["cot"] }, evidence: { class: "one_solution" } });
  });

  test("gives any other to cr", async () => {
    const { result } = await solve({ chains: [chain()], formal: [program()] }, auto(0));
    expect(result).toMatchObject({ verification: "checked", route: { path: ["cr"] }, usage: { calls: 2 } });
  });

  test("hands its chain to cr, and does not pay for it twice", async () => {
    const { result } = await solve(
      { chains: [chain()], formal: [program()] },
      auto(1, { min_verification: "checked" }),
    );
    expect(result).toMatchObject({ verification: "checked", route: { path: ["cot", "cr"] }, usage: { calls: 2 } });
  });

  test("does not let a chain with a false sum stand", async () => {
    const scripts = { chains: ["6 * 12 - 15 = 59.\nAnswer: 59", chain()], formal: [program()] };
    expect((await solve(scripts, auto(1))).result).toMatchObject({ answer: "57", usage: { calls: 3 } });
  });
});
