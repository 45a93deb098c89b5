export { codeProblems } from "./code.ts";
export { game24Puzzles } from "./game24.ts";
export { type GeneratedProblem, type GeneratorOptions, LEVELS, type Level } from "./generator.ts";
export { logicFormulaProblems, logicProblems } from "./logic-problems.ts";
export { mathProblems } from "./math.ts";
export { wordProblems } from "./word-problems.ts";
