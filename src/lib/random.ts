import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** The same draws for the same seed, which may be any JSON values. */
export class Random {
  readonly #generator: ReturnType<typeof xoroshiro128plus>;

  constructor(...seed: unknown[]) {
    const digest = sha256(utf8ToBytes(JSON.stringify(seed)));
    this.#generator = xoroshiro128plus(new DataView(digest.buffer).getInt32(0, true));
    // The first draws after a 32-bit seed are poorly mixed.
    this.#generator.jump();
  }

  /** Both ends included. */
  int(min: number, max: number): number {
    return uniformInt(this.#generator, min, max);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return uniformFloat64(this.#generator);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError("There is nothing to pick from.");
    return items[this.int(0, items.length - 1)] as Item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.int(0, left.length - 1), 1));
  }
}
