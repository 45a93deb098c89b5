import * as fc from "fast-check";

const PIECES = [
  ...[
    " ",
    "\n",
    "\r\n",
    "*",
    "**",
    "`",
    "```",
    "_",
    "#",
    "|",
    ":",
    ".",
    ",",
    "-",
    "(",
    ")",
    "[",
    "{",
    "}",
    '"',
    "<",
    "\\",
  ],
  ...["1", "1 ", "1,", "1 + ", "1/", "= ", "a", "a ", "a:\n", "no ", "not ", "valid ", "make ", "the ", "use ", "+ "],
  ...["answer ", "answer is ", "Answer: ", "\nAnswer:", "Verdict: ", "\nReason: ", "\nProposed Steps: ", "\nStatus: "],
  ...["c1: x\n", "c1:\n", "\nwhy:", "| uses: ", "s1-s999 ", "<think>", "</think>", "\\frac{", "left ", "---\n"],
  ...[" <answer>", "</answer>", "<|begin_of_box|>", "\n<thought>", "<|channel|>final"],
  ...['{"answer":', '{"proposed_steps":[', '{"missing":[', '{"toString":0}', '{"claim":', "]", "null", "\ud800"],
];

/** Short text made of what trips up readers. */
export const awkwardText: fc.Arbitrary<string> = fc
  .array(fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...PIECES) }, { weight: 1, arbitrary: fc.string() }), {
    maxLength: 25,
    size: "max",
  })
  .map((pieces) => pieces.join(""));

/** 100,000 characters of each piece. A pattern that backtracks takes many seconds on some, past a test's timeout. */
export function longTexts(before = ""): string[] {
  return PIECES.map((piece) => `${before}${piece.repeat(Math.ceil(100_000 / piece.length))}x`);
}
