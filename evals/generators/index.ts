export { game24Puzzles } from "./game24.ts";
export { type GeneratedProblem, type GeneratorOptions, LEVELS, type Level } from "./generator.ts";
export { wordProblems } from "./word-problems.ts";
