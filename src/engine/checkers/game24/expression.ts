import Fraction from "fraction.js";
import { apply, type Operator } from "./moves.ts";
import { plainArithmetic } from "./notation.ts";

const MAX_LENGTH = 400;

export type Evaluation = { value: Fraction; numbers: Fraction[] } | { fault: string; ambiguous: boolean };

class Fault extends Error {}
class Ambiguity extends Fault {}

/** Evaluates whole numbers, `+ - * /` and brackets exactly, and lists the numbers that were used. */
export function evaluate(expression: string): Evaluation {
  try {
    if (expression.length > MAX_LENGTH) throw new Ambiguity(`It is longer than ${MAX_LENGTH} characters.`);
    return new Evaluator(plainArithmetic(expression).match(/\d+|\S/g) ?? []).whole();
  } catch (error) {
    if (error instanceof Fault) return { fault: error.message, ambiguous: error instanceof Ambiguity };
    throw error;
  }
}

class Evaluator {
  readonly #tokens: string[];
  readonly #numbers: Fraction[] = [];
  #next = 0;

  constructor(tokens: string[]) {
    this.#tokens = tokens;
  }

  whole(): Evaluation {
    const value = this.#sum();
    if (this.#next < this.#tokens.length) throw this.#unexpected();
    return { value, numbers: this.#numbers };
  }

  #sum(): Fraction {
    let value = this.#product();
    for (let operator = this.#take("+", "-"); operator; operator = this.#take("+", "-")) {
      value = combine(value, operator, this.#product());
    }
    return value;
  }

  #product(): Fraction {
    let value = this.#factor();
    let divided = false;
    for (;;) {
      const written = this.#take("*", "/");
      if (!written && this.#tokens[this.#next] !== "(") return value;
      if (!written && divided) throw new Ambiguity("A product without its sign after a division can be read two ways.");
      divided = written === "/";
      value = combine(value, written ?? "*", this.#factor());
    }
  }

  #factor(): Fraction {
    if (this.#take("(")) {
      const value = this.#sum();
      if (!this.#take(")")) throw this.#unexpected();
      return value;
    }
    const token = this.#tokens[this.#next] ?? "";
    if (!/^\d+$/.test(token)) throw this.#unexpected();
    this.#next++;
    const number = new Fraction(BigInt(token));
    this.#numbers.push(number);
    return number;
  }

  #take<Token extends string>(...wanted: Token[]): Token | undefined {
    const token = wanted.find((each) => each === this.#tokens[this.#next]);
    if (token) this.#next++;
    return token;
  }

  #unexpected(): Fault {
    const token = this.#tokens[this.#next];
    return new Fault(
      token ? `"${token}" is out of place: use whole numbers, + - * / and brackets.` : "The expression is unfinished.",
    );
  }
}

function combine(left: Fraction, operator: Operator, right: Fraction): Fraction {
  const result = apply(left, operator, right);
  if (!result) throw new Fault("It divides by zero.");
  return result;
}
