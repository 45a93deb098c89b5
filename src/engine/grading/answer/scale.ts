/** How a report's heading names the scale of its figures, and how an answer writes that scale after a number. */
const SCALES = [
  { heading: /\bin thousands\b|\p{Sc} ?['’]?000s?\b/iu, word: /(?<=\d) ?thousand\b/gi },
  { heading: /\bin millions\b|\p{Sc} ?(?:m|millions?)\b/iu, word: /(?<=\d) ?million\b/gi },
  { heading: /\bin billions\b|\p{Sc} ?(?:bn|billions?)\b/iu, word: /(?<=\d) ?billion\b/gi },
];

/** The answer as a report would print it: without a scale that the report's headings already give. */
export function withoutStatedScale(answer: string, documents: () => readonly { text: string }[]): string {
  const [scale, ...others] = SCALES.filter(({ word }) => answer.search(word) >= 0);
  const isStated = scale && others.length === 0 && documents().some(({ text }) => scale.heading.test(text));
  return isStated ? answer.replace(scale.word, "") : answer;
}
