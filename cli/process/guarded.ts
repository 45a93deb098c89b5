// The launcher needs this before any Node that runs TypeScript is at hand, so it is written in JavaScript.
export { type Guarded, type GuardedOptions, spawnGuarded } from "../../bin/lib/guarded.js";
