import { clip } from "../../../lib/text.ts";

const sign = (symbols: string, words: string): RegExp =>
  new RegExp(String.raw`${symbols}|(?:${words}|${words.toUpperCase()})(?![\p{L}\p{N}_])`, "uy");

const latex = (commands: string): string => String.raw`\\(?:${commands})(?![a-zA-Z])`;

const TOKENS = {
  forall: sign(`∀|${latex("forall")}`, "forall|all"),
  exists: sign(`∃|${latex("exists")}`, "exists"),
  not: sign(`[¬~]|!(?!=)|${latex("neg|lnot")}`, "not"),
  and: sign(String.raw`∧|&&?|/\\|${latex("land|wedge")}`, "and"),
  or: sign(String.raw`∨|\|\|?|\\/|(?<=\s)v(?=\s)|${latex("lor|vee")}`, "or"),
  xor: sign(`[⊕⊻]|${latex("oplus")}`, "xor"),
  implies: sign(`[→⇒⟶⟹⊃]|--?>|==?>|${latex("to|[rR]ightarrow|implies")}`, "implies"),
  iff: sign(`[↔⇔⟷⟺≡]|<--?>|<==?>|${latex("[lL]eftrightarrow|iff")}`, "iff"),
  true: sign("⊤", "true|True"),
  false: sign("⊥", "false|False"),
  equals: /==?(?![=>])/y,
  differs: /≠|!=|\\neq?(?![a-zA-Z])/y,
  open: /[([]/y,
  close: /[)\]]/y,
  comma: /,/y,
  dot: /[.:]/y,
  // The first form splits `∀xP(x)`.
  variable: /[xyz]\d*(?=\p{Lu})|\p{L}[\p{L}\p{M}\p{N}_']*/uy,
  name: /[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_'’]|[-.](?=[\p{L}\p{N}]))*/uy,
  argument: /[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_'’]|[-.](?=[\p{L}\p{N}]))*\+*/uy,
  end: /\.?\s*$/y,
};
export type Token = keyof typeof TOKENS;

export class NotationFault extends Error {}

/** Takes tokens from a text on demand, because what a word means depends on where it stands. */
export class Scanner {
  position = 0;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  /** The token's text, where it comes next. */
  peek(token: Token): string | undefined {
    while (/\s/.test(this.#text.charAt(this.position))) this.position++;
    TOKENS[token].lastIndex = this.position;
    return TOKENS[token].exec(this.#text)?.[0];
  }

  take(token: Token): string | undefined {
    const text = this.peek(token);
    this.position += text?.length ?? 0;
    return text;
  }

  expect(token: Token, wanted: string): string {
    const text = this.take(token);
    if (text !== undefined) return text;
    const rest = this.#text.slice(this.position);
    return this.fail(`expected ${wanted}, but ${rest ? `found "${clip(rest, 20)}"` : "the formula ends"}`);
  }

  fail(fault: string, position = this.position): never {
    throw new NotationFault(`at character ${[...this.#text.slice(0, position)].length + 1}: ${fault}.`);
  }
}
