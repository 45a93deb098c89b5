/**
 * Defines `ordering`, over `solutions`. Its facts are short sentences, since a small model that numbers the places itself
 * often has "older" or "third-newest" the wrong way round. A word that it cannot place is an error, so that "not" or
 * "directly" is never passed over.
 */
export const ORDERING = `(() => {
"use strict";
const { solutions, choiceThatHolds, Object, Array, Set } = globalThis;
const COUNTS = "second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(" ");
const FILLER = /^(?:is|are|was|were|to|of|from|than|in|on|at|place|came|comes?|finish(?:e[sd])?|more|most|less|least)$/;
/** The words for each end of a scale. Any other word is a scale of its own, which "less" and "least" turn round. */
const SCALES = [
  "first before ahead above top early better best / last after behind below bottom late worse worst",
  "left / right", "old / new young", "cheap / expensive pricy costly", "short / tall long", "low / high",
  "small / big large", "light / heavy", "slow / fast quick",
].map((scale) => scale.split(" / ").map((end) => end.split(" ").map(stemOf)));

function stemOf(word) {
  return word.replace(/(?<=..)(?:most|est|er|e)$/, "").replace(/y$/, "i").replace(/(.)\\1$/, "$1");
}
const wordsOf = (text) => (String(text).toLowerCase().match(/[\\p{L}\\p{N}]+/gu) ?? []).filter((word) => word !== "the");
const countOf = (word) => Number(/^(\\d+)(?:st|nd|rd|th)$/.exec(word)?.[1]) || (COUNTS.includes(word) ? COUNTS.indexOf(word) + 2 : 0);

/** A model that copies a name may add a plural, or mend a misspelling. */
const lacksALetter = (short, long) => short.length > 4 && [...long].some((_, at) => long.slice(0, at) + long.slice(at + 1) === short);

/** The things that a sentence names, in its order, its other words, and those of them between two things. */
function split(sentence, things) {
  const names = things.map((thing) => [thing, wordsOf(thing).filter((word, at, all) => at > 0 || all.length === 1 || !/^an?$/.test(word))]);
  names.sort((a, b) => b[1].length - a[1].length);
  const [words, named, rest, between] = [wordsOf(sentence), [], [], []];
  for (let at = 0; at < words.length; ) {
    const find = (same) => names.find(([, name]) => name.length > 0 && name.every((word, next) => same(word, words[at + next] ?? "")));
    const [thing, name] = find((a, b) => a === b) ?? find((a, b) => a === b || lacksALetter(a, b) || lacksALetter(b, a)) ?? [];
    if (name) named.push(thing);
    else rest.push(words[at]);
    if (!name && named.length === 1) between.push(words[at]);
    at += name?.length ?? 1;
  }
  return { named, rest, between };
}

globalThis.ordering = (things, facts) => {
  if (!Array.isArray(things) || !Array.isArray(facts)) {
    throw new TypeError('ordering needs two lists, as in ordering(["Ann", "Bo"], ["Ann is older than Bo."])');
  }
  const scalesUsed = new Set();
  function ruleOf(sentence) {
    if (typeof sentence === "function") return sentence;
    const refuse = (why) => { throw new RangeError("Cannot read " + JSON.stringify(sentence) + ". " + why); };
    const { named, rest, between } = split(sentence, things);
    if (named.length < 1 || named.length > 2) refuse("It must name one or two of " + things.join(", ") + ".");
    const counts = rest.map(countOf).filter(Boolean);
    const words = rest.filter((word) => !FILLER.test(word) && !countOf(word));
    if (words.length > 1 && words[0] === "first") counts.push(words.shift() && 1);
    // "Third" alone counts from the first.
    const [word = counts.length > 0 ? "first" : undefined] = words;
    const [count = 1] = counts;
    // "Before Ann comes Bo" and "Ann is before the third" have the right words, in an order that means something else.
    const at = rest.indexOf(word);
    const isInOrder = named.length === 2 ? between.includes(word) : at < 0 || rest[at - 1] === "from" || !rest.slice(at + 1).some(countOf);
    if (!word || words.length > 1 || counts.length + named.length > 2 || count > things.length || !isInOrder) {
      refuse('Give one place, such as "Ann is second-oldest", or one comparison, such as "Ann is older than Bo".');
    }
    const stem = stemOf(word);
    const scale = SCALES.find((ends) => ends.flat().includes(stem));
    const compares = named.length === 2 ? rest.includes("than") : /(?:er|est|most|more|less|least)\\b/.test(rest.join(" "));
    if (!scale && !compares) refuse('"' + word + '" does not compare.');
    if (scalesUsed.add(scale ?? stem).size > 1) refuse("All the sentences must be about one scale.");
    const fromStart = (scale?.[0].includes(stem) ?? false) !== rest.some((each) => each === "less" || each === "least");
    const [a, b] = named;
    if (named.length === 1) return (s) => s[a] === (fromStart ? count - 1 : things.length - count);
    return (s) => (fromStart ? s[a] < s[b] : s[a] > s[b]);
  }
  const found = solutions(Object.fromEntries(things.map((name) => [name, [...things.keys()]])), facts.map(ruleOf), { distinct: true });
  return {
    orders: () => found.map((s) => things.toSorted((a, b) => s[a] - s[b])),
    which: (choices) => choiceThatHolds(found, Object.fromEntries(Object.entries(choices).map(([letter, said]) => [letter, ruleOf(said)]))),
  };
};
})()`;
