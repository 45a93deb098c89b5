import type { Model, Reply } from "../domain/model.ts";
import { CONNECTIONS } from "./waves.ts";

/** The room for thinking on the first retry. Each further one multiplies it, up to the most. */
const FIRST_ROOM = 4_096;
const GROWTH = 4;
const MOST_ROOM = 32_768;
/** A retry whose cap the run's limits would hold to less than this many times the last one is not worth paying for. */
const LEAST_GROWTH = 1.25;

/**
 * The token cap of one call's attempts: the role's own, and room for thinking. Whether it grows depends only on
 * journalled values, so that a replay decides the same.
 */
export class TokenCap {
  readonly #model: Model;
  readonly #forReply: number;
  /** The reply gets at most half of the context window, so that a large cap leaves room for the prompt. */
  readonly #ceiling: number;
  #least: number;
  #grown: number | null = null;

  constructor(model: Model, forReply: number) {
    this.#model = model;
    this.#forReply = forReply;
    this.#ceiling = Math.floor(model.context / 2);
    this.#least = Math.min(forReply + model.thinkingTokens, this.#ceiling);
  }

  /** No attempt is made with less. */
  get least(): number {
    return this.#least;
  }

  /** The cap of the next attempt, given how many tokens the run's limits and the context window leave for it. */
  next(withinLimits: number, withinContext: number): number {
    const remembered = this.#forReply + (this.#model.learned?.thinkingTokens ?? 0);
    // Room that this call may not need takes only its share of what is spare, so the calls beside it can go out.
    const share = this.#least + Math.floor((withinLimits - this.#least) / CONNECTIONS);
    const wanted = this.#grown ?? Math.min(remembered, share);
    return Math.max(this.#least, Math.min(wanted, withinLimits, withinContext, this.#ceiling));
  }

  /** The cap to ask for after `reply`, or null unless thinking took tokens that were the reply's and there are more. */
  largerAfter(reply: Reply, cap: number): number | null {
    const room = Math.max(0, cap - this.#forReply);
    if ((reply.thinking_tokens ?? 0) <= room) return null;
    const larger = Math.min(this.#forReply + Math.min(Math.max(FIRST_ROOM, room * GROWTH), MOST_ROOM), this.#ceiling);
    return larger > cap ? larger : null;
  }

  grow(from: number, to: number): void {
    this.#grown = to;
    this.#least = Math.min(Math.ceil(from * LEAST_GROWTH), to);
  }

  /** Has the model's later calls start with the room that was enough for this one. */
  remember(enough: number): void {
    const { learned } = this.#model;
    if (learned && this.#grown) learned.thinkingTokens = Math.max(learned.thinkingTokens, enough - this.#forReply);
  }
}
