import { type Connective, type Formula, namesIn, not, type Quantified, type Term } from "./formula.ts";
import { NotationFault, Scanner } from "./scanner.ts";

const MAX_FORMULA_LENGTH = 2_000;
const MAX_DEPTH = 100;
/** Unbound, such a name could mean one thing or everything. FOLIO's years, such as `y1984`, are constants. */
const VARIABLE_LIKE = /^[xyz]\d?'*$/i;
/** Read as a predicate, `Not(P(a))` would say nothing about `P(a)`. */
const CONNECTIVE_LIKE = /^(?:not|and|or|xor|implies|iff|forall)$/i;

/** The fault says where, as in `at character 7: expected ")", but the formula ends.` */
export function parseFormula(text: string): { formula: Formula } | { fault: string } {
  try {
    const scanner = new Scanner(withoutDressing(text.normalize("NFC")));
    if (text.length > MAX_FORMULA_LENGTH) scanner.fail("the formula is too long", MAX_FORMULA_LENGTH);
    return { formula: new Parser(scanner).whole() };
  } catch (error) {
    if (error instanceof NotationFault) return { fault: error.message };
    throw error;
  }
}

/** Blanks out the marks around a formula and the brackets of `(∀x)`, so that a fault keeps its place. */
function withoutDressing(text: string): string {
  return text.replace(/^([$`])([^$`]+)\1$/, " $2 ").replace(/\(([∀∃]\p{Ll})\)/gu, " $1 ");
}

class Parser {
  readonly #scanner: Scanner;
  readonly #bound: string[] = [];
  readonly #everBound = new Set<string>();
  readonly #constants: { name: string; position: number }[] = [];
  #depth = 0;

  constructor(scanner: Scanner) {
    this.#scanner = scanner;
  }

  whole(): Formula {
    const formula = this.#formula();
    this.#scanner.expect("end", "a connective or the end");
    for (const { name, position } of this.#constants) {
      if (!this.#everBound.has(name) && !VARIABLE_LIKE.test(name)) continue;
      this.#scanner.fail(`no quantifier covers ${name} here. Write ∀${name} (…) or ∃${name} (…) around it`, position);
    }
    return formula;
  }

  #formula(): Formula {
    return this.#chain("iff", () => this.#implication());
  }

  #implication(): Formula {
    const left = this.#disjunction();
    if (!this.#scanner.take("implies")) return left;
    return { kind: "implies", left, right: this.#nested(() => this.#implication()) };
  }

  #disjunction(): Formula {
    const conjunction = (): Formula => this.#chain("and", () => this.#unary());
    const first = conjunction();
    const formula = this.#chain(this.#scanner.peek("xor") ? "xor" : "or", conjunction, first);
    if (this.#scanner.peek("or") || this.#scanner.peek("xor")) this.#scanner.fail("∨ beside ⊕ needs brackets");
    return formula;
  }

  #chain(kind: Connective, operand: () => Formula, first = operand()): Formula {
    let left = first;
    while (this.#scanner.take(kind)) left = { kind, left, right: operand() };
    return left;
  }

  #unary(): Formula {
    const scanner = this.#scanner;
    if (scanner.take("not")) return not(this.#nested(() => this.#unary()));
    if (scanner.take("forall")) return this.#quantified("forall");
    if (scanner.take("exists")) return this.#quantified("exists");
    if (scanner.take("true")) return { kind: "truth", value: true };
    if (scanner.take("false")) return { kind: "truth", value: false };
    const opening = scanner.take("open");
    if (!opening) return this.#atom();
    const inner = this.#nested(() => this.#formula());
    this.#close(opening);
    return inner;
  }

  /** A quantifier covers what comes next, as ¬ does. After a dot or a colon it covers all that it can. */
  #quantified(kind: Quantified["kind"]): Formula {
    const scanner = this.#scanner;
    const variable = scanner.expect("variable", "a variable");
    const { position } = scanner;
    this.#bound.push(variable);
    this.#everBound.add(variable);
    const body = this.#nested(() => {
      if (scanner.take("comma")) return this.#listsVariable() ? this.#quantified(kind) : this.#formula();
      return scanner.take("dot") ? this.#formula() : this.#unary();
    });
    this.#bound.pop();
    if (variable.length > 1 && !namesIn(body).some(({ name }) => name === variable)) {
      scanner.fail(`the variable ${variable} is never used`, position - variable.length);
    }
    return { kind, variable, body };
  }

  /** Tells `∀x, y (…)` from `∀x, P(x)`. */
  #listsVariable(): boolean {
    return /^\p{Ll}\d*$/u.test(this.#scanner.peek("variable") ?? "");
  }

  #atom(): Formula {
    const scanner = this.#scanner;
    const { position } = scanner;
    const name = scanner.expect("name", "a formula");
    const args = this.#arguments();
    if (args.length > 0 && CONNECTIVE_LIKE.test(name))
      scanner.fail(`write ${name} as a sign, such as ¬ or ∧`, position);
    const differs = scanner.take("differs");
    if (differs || scanner.take("equals")) {
      if (scanner.peek("true") || scanner.peek("false"))
        scanner.fail("= compares things. Write P(a) or ¬P(a) for a truth value");
      const equals: Formula = { kind: "equals", left: this.#named(name, args, position), right: this.#term() };
      return differs ? not(equals) : equals;
    }
    if (this.#bound.includes(name)) scanner.fail(`the variable ${name} stands where a predicate should`, position);
    return { kind: "atom", predicate: name, args };
  }

  #term(): Term {
    const name = this.#scanner.expect("argument", "a name");
    const position = this.#scanner.position - name.length;
    return this.#named(name, this.#arguments(), position);
  }

  #named(name: string, args: Term[], position: number): Term {
    const isVariable = this.#bound.includes(name);
    if (isVariable && args.length > 0) this.#scanner.fail(`the variable ${name} takes no arguments`, position);
    if (!isVariable && name.split(/[-.+]/).some((part) => this.#bound.includes(part))) {
      this.#scanner.fail("a variable cannot be part of a name, and there is no arithmetic", position);
    }
    if (!isVariable && args.length === 0) this.#constants.push({ name, position });
    return { name, args, isVariable };
  }

  #arguments(): Term[] {
    const opening = this.#scanner.take("open");
    if (!opening) return [];
    const args: Term[] = [];
    do args.push(this.#nested(() => this.#term()));
    while (this.#scanner.take("comma"));
    this.#close(opening);
    return args;
  }

  #close(opening: string): void {
    const wanted = opening === "(" ? ")" : "]";
    if (this.#scanner.expect("close", `"${wanted}"`) === wanted) return;
    this.#scanner.fail(`expected "${wanted}"`, this.#scanner.position - 1);
  }

  #nested<Part>(read: () => Part): Part {
    if (++this.#depth > MAX_DEPTH) this.#scanner.fail(`the formula is nested more than ${MAX_DEPTH} deep`);
    const part = read();
    this.#depth--;
    return part;
  }
}
