import { CannotTell } from "./errors.ts";
import { type Token, tokenize } from "./tokens.ts";

const MAX_DEPTH = 120;
const MAX_ADDED_NODES = 10_000;

/** A place in the tokens of one text. */
export class Cursor {
  readonly text: string;
  /** Between bars, the next bar closes; elsewhere it opens. */
  betweenBars = false;
  readonly #tokens: Token[];
  #at = 0;
  #depth = 0;
  #added = 0;

  constructor(text: string) {
    this.text = text;
    this.#tokens = tokenize(text);
  }

  get offset(): number {
    return this.peek()?.start ?? this.text.length;
  }

  peek(ahead = 0): Token | undefined {
    return this.#tokens[this.#at + ahead];
  }

  sees(...texts: string[]): boolean {
    return texts.every((text, ahead) => this.peek(ahead)?.text === text);
  }

  /** The next token's first character, with the one before it and the one after. */
  get surroundings(): string {
    return this.text.slice(this.offset - 1, this.offset + 2);
  }

  /** Whether the next token touches the one before it. */
  get isAttached(): boolean {
    return this.text[this.offset - 1] !== " ";
  }

  next(): Token {
    const token = this.peek();
    if (!token) throw this.unexpected();
    this.#at++;
    return token;
  }

  take(...texts: string[]): boolean {
    const found = this.sees(...texts);
    if (found) this.#at += texts.length;
    return found;
  }

  expect(text: string): void {
    if (!this.take(text)) throw this.unexpected();
  }

  unexpected(): CannotTell {
    if (!this.peek()) return new CannotTell("The text ends where more mathematics was expected.");
    return new CannotTell(
      `The text cannot be read as mathematics from "${this.text.slice(this.offset).slice(0, 30)}".`,
    );
  }

  /** Counts the nodes that writing out a sum adds to the text's own. */
  grow(nodes: number): void {
    this.#added += nodes;
    if (this.#added > MAX_ADDED_NODES) throw new CannotTell("A sum or a product has too many terms.");
  }

  nested<Result>(read: () => Result): Result {
    if (++this.#depth > MAX_DEPTH) throw new CannotTell("The expression is nested too deeply.");
    const result = read();
    this.#depth--;
    return result;
  }
}
