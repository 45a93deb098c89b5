import { setImmediate as nextTurn } from "node:timers/promises";
import type { Model } from "../../src/engine/domain/model.ts";
import type { Journal } from "../../src/engine/runtime/journal.ts";
import type { Random } from "../../src/lib/random.ts";
import { type TestModel, testModel } from "./engine.ts";

export class Crash extends Error {}

/** Takes `writes` more entries. After that the process is as good as dead: nothing more is stored. */
export function crashingAfter(writes: number, journal: Journal): Journal {
  let left = writes;
  return {
    entries: () => journal.entries(),
    append: (entry) => {
      if (left-- <= 0) throw new Crash();
      journal.append(entry);
    },
  };
}

/** Holds each reply back for a while, so that those of a wave arrive in any order. */
export function withShuffledReplies(model: Model, random: Random): TestModel {
  const { attempt, name, id, prices } = model;
  return testModel(
    async (request, options) => {
      for (let turns = random.int(0, 8); turns > 0; turns--) await nextTurn();
      return attempt(request, options);
    },
    { name, id, prices },
  );
}
