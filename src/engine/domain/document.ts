export interface Document {
  id: string;
  text: string;
}

/** A run's documents, and how many tokens of them one prompt may hold. */
export interface DocumentSet {
  documents: readonly Document[];
  tokens: number;
}

export interface Passage {
  documentId: string;
  /** Its place among the passages of all the documents. */
  position: number;
  text: string;
  tokens: number;
  isFirst: boolean;
  isLast: boolean;
}

export function tokensOf(passages: readonly Passage[]): number {
  return passages.reduce((sum, { tokens }) => sum + tokens, 0);
}

/** The first passages that fit, and never none. */
export function leading(passages: readonly Passage[], tokens: number): Passage[] {
  let left = tokens;
  return passages.filter((passage, index) => {
    left -= passage.tokens;
    return left >= 0 || index === 0;
  });
}
