/** Each measure's spellings, in the singular. The first is its name. */
const SPELLINGS = [
  "$ dollar usd buck;€ euro eur;£ gbp;¥ yen;cent ¢;% percent pct;° degree deg;radian rad",
  "mm millimeter millimetre;cm centimeter centimetre;m meter metre;km kilometer kilometre",
  "inch inche;foot feet ft;yard yd;mile mi;acre;mph;kph",
  "mg milligram;g gram;kg kilogram kilo;ounce oz;pound lb;ton tonne",
  "ml milliliter millilitre;l liter litre;gallon gal;quart;pint;cup",
  "second sec s;minute min;hour hr h;day;week;month;year yr;am;pm;celsius;fahrenheit",
];

const MEASURES = new Map(
  SPELLINGS.flatMap((line) => line.split(";")).flatMap((entry) => {
    const spellings = entry.split(" ");
    return spellings.map((spelling) => [spelling, spellings[0]]);
  }),
);

export const SCALES = new Map([
  ["dozen", "12"],
  ["hundred", "100"],
  ["thousand", "1000"],
  ["million", "1000000"],
  ["billion", "1000000000"],
  ["trillion", "1000000000000"],
]);

export function singular(word: string): string {
  return word.toLowerCase().replace(/(?<=..)s$/, "");
}

export function measureOf(word: string): string | undefined {
  return MEASURES.get(singular(word));
}

const SHORT_SCALES: Record<string, string> = {
  k: "thousand",
  m: "million",
  mn: "million",
  b: "billion",
  bn: "billion",
};

/** Spells out the scale of `$12.6M` and `£1.2bn`. Without a currency, such a letter may be a unit or a variable. */
export function withScalesSpelled(text: string): string {
  return text.replace(
    /(?<=[$€£¥][\d,.]{1,20}) ?(k|mn?|bn?)(?![\w$^])/gi,
    (_written, short: string) => ` ${SHORT_SCALES[short.toLowerCase()]}`,
  );
}
