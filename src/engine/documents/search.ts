import type { Document, DocumentSet, Passage } from "../domain/document.ts";
import { passagesOf } from "./passages.ts";

/** The scripts that put no spaces between words, for use inside a character class. */
export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
/** Korean has spaces, but joins particles to its words. */
const PAIRED = String.raw`${UNSPACED}\p{sc=Hangul}`;
const RUN = new RegExp(String.raw`([${PAIRED}]+)|(?:(?![${PAIRED}])[\p{L}\p{M}\p{N}])+`, "gu");
const STEM_LENGTH = 6;
const K1 = 1.2;
const B = 0.75;

/** Stems of words, or single characters and their pairs. `Intl.Segmenter` would differ from one runtime to the next. */
function termsOf(text: string): string[] {
  return [...text.normalize("NFKC").toLowerCase().matchAll(RUN)].flatMap(([word, paired]) => {
    if (!paired) return /\d/.test(word) ? word : word.replace(/(?<=...)(?:ing|ed|e?s|e)$/, "").slice(0, STEM_LENGTH);
    return [...paired].flatMap((each, index, all) => (index === 0 ? each : [each, all[index - 1] + each]));
  });
}

const searches = new WeakMap<DocumentSet["documents"], Search>();

export function searchOf({ documents }: DocumentSet): Search {
  const search = searches.get(documents) ?? new Search(documents);
  searches.set(documents, search);
  return search;
}

/** Ranks passages by BM25. Ties go to the earlier passage. */
export class Search {
  readonly passages: Passage[];
  readonly #lengths: number[] = [];
  /** For each term, how often it occurs at each position. */
  readonly #counts = new Map<string, Map<number, number>>();

  constructor(documents: readonly Document[]) {
    this.passages = passagesOf(documents);
    for (const { documentId, text, position } of this.passages) {
      const terms = termsOf(`${documentId} ${text}`);
      this.#lengths.push(terms.length);
      for (const term of terms) {
        const counts = this.#counts.get(term) ?? new Map<number, number>();
        this.#counts.set(term, counts.set(position, (counts.get(position) ?? 0) + 1));
      }
    }
  }

  /** Every passage, the best first. The queries take turns, so that a long one cannot drown a short one. */
  rank(queries: readonly string[]): Passage[] {
    const rankings = queries.map((query) => this.#matches(query));
    const inTurns = this.passages.flatMap((_, place) => rankings.flatMap((ranking) => ranking[place] ?? []));
    return [...new Set([...inTurns, ...this.passages])];
  }

  #matches(query: string): Passage[] {
    const total = this.passages.length;
    const meanLength = this.#lengths.reduce((sum, length) => sum + length, 0) / total;
    const scores = new Map<number, number>();
    for (const term of new Set(termsOf(query))) {
      const counts = this.#counts.get(term) ?? new Map<number, number>();
      const rarity = Math.log(1 + (total - counts.size + 0.5) / (counts.size + 0.5));
      for (const [position, count] of counts) {
        const damping = K1 * (1 - B + (B * (this.#lengths[position] ?? 0)) / meanLength);
        scores.set(position, (scores.get(position) ?? 0) + (rarity * count) / (count + damping));
      }
    }
    return [...scores].sort(([a, x], [b, y]) => y - x || a - b).flatMap(([position]) => this.passages[position] ?? []);
  }
}
