import * as fc from "fast-check";
import { expect, test } from "vitest";
import { gradeGeneral, gradeMath } from "./index.ts";

// Each test draws a meaning and writes it out in many ways. The meaning is the oracle.
const SEEDED = { seed: 1, numRuns: 600 };
const grader = fc.constantFrom(gradeMath, gradeGeneral);

/** Two texts, each with its meaning. They mostly mean the same, so that a draw of several often differs in only one. */
function twoOf(meanings: string[][]): fc.Arbitrary<{ texts: string[]; isSame: boolean }> {
  const meaning = fc.constantFrom(...meanings);
  return fc.tuple(meaning, meaning, fc.nat(3), fc.nat(), fc.nat()).map(([a, other, keep, i, j]) => {
    const b = keep > 0 ? a : other;
    return { texts: [a[i % a.length] ?? "", b[j % b.length] ?? ""], isSame: a === b };
  });
}

test("amounts are equal just where the number, unit, direction and period all are", async () => {
  const numbers = twoOf([
    ["5", "5.0"],
    ["1,200", "1200"],
    ["2.5", "2,5", "2.50"],
  ]);
  const units = twoOf([
    ["$@", "@ dollars", "@ USD"],
    ["€@", "@ €", "@ euros"],
    ["@ kg", "@ kilograms"],
    ["@ m^2", "@ square meters", "@ sq. m", "@ m²"],
    ["@ m^3", "@ cubic metres"],
    ["@%", "@ percent"],
  ]);
  const directions = twoOf([
    ["gains @", "She earns @", "a profit of @", "The gain is @"],
    ["loses @", "She lost @", "a loss of @", "The loss is @"],
  ]);
  const periods = twoOf([
    ["@ per day", "@ a day", "@ daily", "@/day", "@ each day"],
    ["@ per week", "@ weekly", "@ every week", "@ / week"],
    ["@ per year", "@ annually", "@/yr"],
    ["@ every two weeks"],
  ]);
  const property = fc.property(grader, fc.tuple(numbers, units, periods, directions), (grade, parts) => {
    const [a = "", b = ""] = [0, 1].map((side) =>
      parts.reduce((inner, { texts }) => (texts[side] ?? "").split("@").join(inner), ""),
    );
    expect(grade(a, b).verdict === "valid", `${a} ¦ ${b}`).toBe(parts.every(({ isSame }) => isSame));
  });
  await fc.assert(property, SEEDED);
});

test("an amount keeps its value as Intl writes it in any of several locales", async () => {
  const locales = ["en-US", "de-DE", "fr-FR", "es-ES", "it-IT", "sv-SE"];
  const formats = locales.map((locale) => new Intl.NumberFormat(locale, { style: "currency", currency: "EUR" }));
  const cents = fc.oneof(fc.nat(2_000), fc.nat(2_000_000_000));
  const property = fc.property(grader, fc.constantFrom(...formats), cents, (grade, format, value) => {
    const written = format.format(value / 100);
    expect(grade(written, String(value / 100)).verdict, written).toBe("valid");
    for (const wrong of [(value + 1) / 100, value + 100, value * 10 + 1]) {
      expect(grade(written, String(wrong)).verdict, written).not.toBe("valid");
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: 200 });
});

test("an answer equals a letter just where it picks that option and no other", async () => {
  const picks = [
    ...["@", "@.", "The answer is @.", "I would choose @.", "@ is correct.", "@ is the best answer", "So @"],
    ...["@, because it floats.", "@ since # sinks.", "It is not #, the answer is @", "The one that floats is @."],
    ...["# looks good, but the right one is @.", "<answer>@</answer> Bye!", "**@**", "@: the wooden block"],
  ];
  const others = [
    ...["@ is wrong", "@ is out.", "@ doesn't work", "@ cannot be right", "@ is not correct", "@ seems unlikely"],
    ...["Not @", "Cross out @.", "We can discard @", "Anything but @", "All apart from @", "The wrong one is @"],
    ...["@ or #", "@ and #", "@, #", "@, or maybe #", "@?", "Is it @?", "Maybe @", "@. Actually, #.", "@ fails."],
    ...["@ is correct only if it floats", "@, which is incorrect", "The least likely is @", "@/#"],
  ];
  const form = fc.constantFrom("@", "(@)", "option @", "Option (@)", "[@]");
  const letters = fc.shuffledSubarray([..."ABCDE"], { minLength: 2, maxLength: 2 });
  const frame = fc.constantFrom(...picks, ...others);
  const property = fc.property(grader, frame, form, letters, (grade, sentence, mark, [letter = "", other = ""]) => {
    const answer = sentence.replace("@", mark.replace("@", letter)).replace("#", mark.replace("@", other));
    expect(grade(answer, letter).verdict === "valid", answer).toBe(picks.includes(sentence));
    expect(grade(letter, answer).verdict === "valid", answer).toBe(picks.includes(sentence));
    if (picks.includes(sentence)) expect(grade(answer, other).verdict, answer).not.toBe("valid");
  });
  await fc.assert(property, SEEDED);
});
