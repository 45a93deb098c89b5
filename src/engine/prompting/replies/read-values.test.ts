import { expect, test } from "vitest";
import { bareAnswer } from "./read-values.ts";

const DELIMITED = [
  "@",
  "$@$",
  "$$@$$",
  "\\[@\\]",
  "\\( @ \\)",
  "$$\n@\n$$",
  "\\[\n@\n\\]",
  "**$@$**",
  "$@$.",
  "It is $@$.",
];

test.each(DELIMITED)("the box in %j does not stay in an answer", (frame) => {
  const boxed = (content: string): string | null => bareAnswer(frame.split("@").join(`\\boxed{${content}}`));
  expect(["72", "\\frac{1}{2}", "\\text{Oslo}"].map(boxed)).toEqual(["72", "\\frac{1}{2}", "Oslo"]);
});

test.each([
  ["$\\boxed{72}$ pears", "72 pears"],
  ["$\\boxed{50}\\%$", "50%"],
])("%j keeps its unit", (text, answer) => expect(bareAnswer(text)).toBe(answer));

test.each([
  "\\boxed{3} or \\boxed{4}",
  "-\\boxed{4}",
  "\\boxed{4} is wrong",
  '{"latex": "\\\\boxed{4}"}',
  "Use \\boxed{x} for a frame.",
])("%j stays as it is", (text) => expect(bareAnswer(text)).toBe(text));
