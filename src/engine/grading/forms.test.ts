import * as fc from "fast-check";
import { expect, test } from "vitest";
import { gradeStructured } from "./answer/structured.ts";
import { gradeAnswer } from "./grade-answer.ts";

const verdict = (answer: string, expected: string, text = "When?"): string => {
  const task = { grade: (a: string, b: string) => gradeStructured(a, b, null) };
  return gradeAnswer({ task, instance: { problem: { text }, settings: {} } }, answer, expected).verdict;
};

test.each([
  ["It is due on Wednesday, March 4th, 2026.", "2026-03-04", "valid"],
  ["2026-03-04T00:00:00.000Z", "4 Mar 2026", "valid"],
  ["3/4/2026", "03/04/2026", "valid"],
  ["03/04/2026", "2026-03-04", "unknown"],
  ["03/04/2026", "04/03/2026", "unknown"],
  ["03/04/2026", "2026-03-05", "invalid"],
  ["before March 4, 2026", "2026-03-04", "invalid"],
  ["Friday, March 4, 2026", "2026-03-04", "invalid"],
  ["a week prior to March 4, 2026", "2026-03-04", "invalid"],
  ["The last one is March 4, 2026 (past due)", "2026-03-04", "valid"],
  ["Two days past March 4, 2026", "2026-03-04", "invalid"],
  ["March 4, 2026 plus three weeks", "2026-03-04", "invalid"],
  ["March 4, 2026 is too late", "2026-03-04", "invalid"],
  ["Approved on 2026-03-04", "Denied on 4 March 2026", "unknown"],
  ["It was approved on 2026-03-04", "Approved, 4 March 2026", "valid"],
  ["February 30, 2026", "2026-03-02", "invalid"],
])("%s against %s is %s", (answer, expected, result) => expect(verdict(answer, expected)).toBe(result));

test("the problem's format settles a date, in JSON too", () => {
  expect(verdict("03/04/2026", "March 4, 2026", "Give it in MM/DD/YYYY.")).toBe("valid");
  expect(verdict("03/04/2026", "March 4, 2026", "Give it as dd/mm/yyyy.")).toBe("invalid");
  expect(verdict('{"due": "03/04/2026"}', '{"due": "2026-04-03"}', "Dates are DD/MM/YYYY.")).toBe("valid");
});

test("a date agrees with its other spellings, and with no other day", async () => {
  const spelling = fc.constantFrom(
    (date: Date) => date.toISOString().slice(0, 10),
    ...["en-US", "en-GB"].flatMap((locale) =>
      (["full", "long", "medium"] as const).map(
        (dateStyle) => (date: Date) => date.toLocaleDateString(locale, { dateStyle, timeZone: "UTC" }),
      ),
    ),
  );
  await fc.assert(
    fc.property(fc.nat(30_000), fc.constantFrom(0, 0, 1, 28, 365), spelling, spelling, (day, later, write, rewrite) => {
      const [a, b] = [write(new Date(day * 864e5)), rewrite(new Date((day + later) * 864e5))];
      expect(verdict(a, b), `${a} and ${b}`).toBe(later === 0 ? "valid" : "invalid");
    }),
    { seed: 1, numRuns: 300 },
  );
});

const ROTA = '{"Mon": "Ann", "Tue": "Bo", "Wed": "Ann"}';

test.each([
  ["Monday: Ann, Tuesday: Bo, Wednesday: Ann", ROTA],
  ["Ann works Monday and Wednesday, and Bo works on Tuesday.", ROTA],
  ["- **Mon** - Ann\n- **Tue** - Bo\n- **Wed** - Ann", ROTA],
  ["Ann takes Mon. Tue goes to Bo. Wed goes to Ann.", '{"Ann": ["Monday", "Wednesday"], "Bo": ["Tuesday"]}'],
  ["Mon: Ann; Tue: Bo", '[{"day": "Mon", "name": "Ann"}, {"day": "Tue", "name": "Bo"}]'],
  ["Monday: Ann, Tuesday: Bo, Wednesday: Ann", `{"schedule": ${ROTA}}`],
  ["Ann, then Bo, and finally Cy", '["Ann", "Bo", "Cy"]'],
  ["12.6 million", "12,600,000"],
  ["$12.6M", "12,600,000"],
  ["£1.2bn", "1200000000"],
])("%j agrees with %s, both ways", (text, other) => {
  expect([verdict(text, other), verdict(other, text)]).toEqual(["valid", "valid"]);
});

test.each([
  ["Monday: Bo, Tuesday: Ann, Wednesday: Ann", ROTA],
  ["Monday: Ann, Tuesday: Bo", ROTA],
  ["Monday: Ann, Tuesday: Bo, Wednesday: Ann", `{"off": ${ROTA}}`],
  ["Monday: Ann and Cy, Tuesday: Bo, Wednesday: Ann", ROTA],
  ["Ann is off Monday and Wednesday, and Bo on Tuesday.", ROTA],
  ["Ann and Bo work Monday and Tuesday. Ann works Wednesday.", ROTA],
  ["Bo, Ann, Cy", '["Ann", "Bo", "Cy"]'],
  ["Ann after Bo", '["Ann", "Bo"]'],
  ["Ann follows Bo", '["Ann", "Bo"]'],
  ["Ann is last and Bo is next", '["Ann", "Bo"]'],
  ["Ann last, Bo first", '["Ann", "Bo"]'],
  ["Ann: -5, Bo: 3", '{"Ann": 5, "Bo": 3}'],
  ["12.6 m", "12,600,000"],
])("%j does not agree with %s", (text, other) => {
  expect([verdict(text, other), verdict(other, text)]).not.toContain("valid");
});
