/** Keeps what was made from a text, and starts afresh when its texts would pass `maxCharacters` in all. */
export class TextCache<Value extends object> {
  readonly #maxCharacters: number;
  readonly #values = new Map<string, Value>();
  #characters = 0;

  constructor(maxCharacters: number) {
    this.#maxCharacters = maxCharacters;
  }

  get(text: string, make: () => Value): Value {
    const known = this.#values.get(text);
    if (known) return known;
    const value = make();
    if (text.length > this.#maxCharacters) return value;
    if (this.#characters + text.length > this.#maxCharacters) {
      this.#values.clear();
      this.#characters = 0;
    }
    this.#values.set(text, value);
    this.#characters += text.length;
    return value;
  }
}
