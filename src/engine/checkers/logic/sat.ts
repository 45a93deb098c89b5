import type { Work } from "../../domain/checker.ts";

/** Twice a variable's number, plus one where it is negated. */
export type Literal = number;
export type Clause = Literal[];

export const negated = (literal: Literal): Literal => literal ^ 1;
const variableOf = (literal: Literal): number => literal >> 1;

/** What is kept in memory costs more steps than what is only looked at, so the allowance bounds memory too. */
const VARIABLE_COST = 40;
const CLAUSE_COST = 10;

/** A propositional solver that learns from conflicts. Clauses may be added between calls of `solve`. */
export class Solver {
  readonly #work: Work;
  /** By literal. */
  readonly #holds: boolean[] = [];
  readonly #watchers: Clause[][] = [];
  /** By variable. */
  readonly #levels: number[] = [];
  readonly #reasons: (Clause | null)[] = [];
  readonly #lastValues: Literal[] = [];
  readonly #trail: Literal[] = [];
  /** Where on the trail each decision stands. */
  readonly #decisions: number[] = [];
  #propagated = 0;
  #firstOpen = 0;
  #refuted = false;

  constructor(work: Work) {
    this.#work = work;
  }

  fresh(): Literal {
    this.#work.spend(VARIABLE_COST);
    const literal = this.#holds.length;
    this.#holds.push(false, false);
    this.#watchers.push([], []);
    this.#levels.push(0);
    this.#reasons.push(null);
    this.#lastValues.push(negated(literal));
    return literal;
  }

  holds(literal: Literal): boolean {
    return this.#holds[literal] === true;
  }

  add(literals: Clause): void {
    this.#work.spend(CLAUSE_COST + 2 * literals.length);
    this.#backtrack(0);
    if (literals.some((literal) => this.holds(literal))) return;
    const open = [...new Set(literals)].filter((literal) => !this.holds(negated(literal)));
    if (open.length > 1) this.#watch(open);
    else if (open[0] === undefined) this.#refuted = true;
    else this.#assign(open[0], null);
  }

  /** Where it gives true, `holds` tells the model until a clause is added. */
  solve(): boolean {
    while (!this.#refuted) {
      const conflict = this.#propagate();
      if (conflict && this.#decisions.length === 0) this.#refuted = true;
      else if (conflict) this.#learn(conflict);
      else if (!this.#decide()) return true;
    }
    return false;
  }

  #decide(): boolean {
    for (; this.#firstOpen < this.#lastValues.length; this.#firstOpen++) {
      this.#work.spend();
      const literal = this.#lastValues[this.#firstOpen] as Literal;
      if (this.holds(literal) || this.holds(negated(literal))) continue;
      this.#decisions.push(this.#trail.length);
      this.#assign(literal, null);
      return true;
    }
    return false;
  }

  /** Gives a clause that the assignment breaks, if it comes to one. A clause is watched by its first two literals. */
  #propagate(): Clause | null {
    while (this.#propagated < this.#trail.length) {
      const failed = negated(this.#trail[this.#propagated++] as Literal);
      const watchers = this.#watchers[failed] as Clause[];
      for (let index = watchers.length - 1; index >= 0; index--) {
        const clause = watchers[index] as Clause;
        this.#work.spend(1 + (clause.length >> 2));
        const other = (clause[0] === failed ? clause[1] : clause[0]) as Literal;
        if (this.holds(other)) continue;
        let spare = 2;
        while (spare < clause.length && this.holds(negated(clause[spare] as Literal))) spare++;
        const next = clause[spare];
        if (next === undefined) {
          if (this.holds(negated(other))) return clause;
          this.#assign(other, clause);
          continue;
        }
        clause[0] = other;
        clause[1] = next;
        clause[spare] = failed;
        this.#watchers[next]?.push(clause);
        watchers[index] = watchers.at(-1) as Clause;
        watchers.pop();
      }
    }
    return null;
  }

  /** Resolves the conflict back to one literal of the last decision's level, and jumps to where that literal is forced. */
  #learn(conflict: Clause): void {
    const seen = new Set<number>();
    const earlier: Clause = [];
    let [clause, pending, index] = [conflict, 0, this.#trail.length];
    let pivot: Literal;
    do {
      this.#work.spend(2 * clause.length);
      for (const literal of clause) {
        if (seen.has(variableOf(literal)) || this.#levelOf(literal) === 0) continue;
        seen.add(variableOf(literal));
        if (this.#levelOf(literal) === this.#decisions.length) pending++;
        else earlier.push(literal);
      }
      do pivot = this.#trail[--index] as Literal;
      while (!seen.has(variableOf(pivot)));
      clause = this.#reasons[variableOf(pivot)] ?? [];
    } while (--pending > 0);
    const learnt = [negated(pivot), ...earlier.sort((a, b) => this.#levelOf(b) - this.#levelOf(a))];
    this.#work.spend(CLAUSE_COST + learnt.length);
    this.#backtrack(learnt[1] === undefined ? 0 : this.#levelOf(learnt[1]));
    if (learnt.length > 1) this.#watch(learnt);
    this.#assign(negated(pivot), learnt);
  }

  #levelOf(literal: Literal): number {
    return this.#levels[variableOf(literal)] as number;
  }

  #watch(clause: Clause): void {
    for (const literal of clause.slice(0, 2)) this.#watchers[literal]?.push(clause);
  }

  #assign(literal: Literal, reason: Clause | null): void {
    this.#work.spend();
    this.#holds[literal] = true;
    this.#levels[variableOf(literal)] = this.#decisions.length;
    this.#reasons[variableOf(literal)] = reason;
    this.#lastValues[variableOf(literal)] = literal;
    this.#trail.push(literal);
  }

  #backtrack(level: number): void {
    const kept = this.#decisions[level];
    if (kept === undefined) return;
    for (const literal of this.#trail.splice(kept)) {
      this.#holds[literal] = false;
      this.#firstOpen = Math.min(this.#firstOpen, variableOf(literal));
    }
    this.#decisions.length = level;
    this.#propagated = kept;
  }
}
