import type { z } from "zod";
import type { JsonObject } from "../../lib/json.ts";
import type { CheckResult } from "./checker.ts";
import type { Document, DocumentSet } from "./document.ts";
import type { Candidate, Rejection, Step } from "./graph.ts";
import type { Reply } from "./model.ts";
import type { Fields, Role } from "./role.ts";
import type { Sandbox } from "./sandbox.ts";
import type { RoleConfig } from "./version.ts";

/** A problem instance: the parsed problem, the version's settings for its task, and a sandbox to run code in. */
export interface Instance<Problem = unknown, Settings = unknown> {
  problem: Problem;
  settings: Settings;
  sandbox: Sandbox;
  /** The caller's context, for checks, where it may change what the problem means. */
  context?: string;
}

/** Everything that is needed to check an answer. */
export interface Question {
  task: Task;
  instance: Instance;
  /** The problem as the caller sent it. */
  sent: unknown;
}

export function documentsOf({ task, instance }: Pick<Question, "task" | "instance">): readonly Document[] {
  return task.documentSet?.(instance).documents ?? [];
}

/** The progress of one `steps` loop. */
export interface Progress {
  steps: readonly Step[];
  rejected: readonly Rejection[];
  /** What the Proposer has been asked so far. */
  assignments: readonly Assignment[];
}

/** What the Proposer is asked in one iteration, where the task directs it. */
export interface Assignment {
  text: string;
  /** The steps to build on. Every candidate of the reply depends on exactly these, so they are alternatives. */
  extends: string[];
  replySchema?: JsonObject | undefined;
  /** Whether a line of the reply is a step, rather than a remark. */
  isStep(claim: string): boolean;
}

export interface StepCheck extends CheckResult {
  /** The checker covered the whole claim, so a `valid` needs no Verifier unless there is a `question`. */
  whole: boolean;
  /** The candidate as it is stored, where the checker writes it in a standard way. */
  standard?: Pick<Candidate, "claim" | "formal"> & Partial<Pick<Candidate, "citations">>;
  /** The question that is left for the Verifier: the rest of the step, or whether it fits the problem. */
  question?: string;
  /** Equal for candidates that say the same. Without it, their text is compared. */
  identity?: string;
}

export interface AnswerCheck extends CheckResult {
  /** The check covers all that the caller asked and relies on no model, so a `valid` answer is `proved`. */
  conclusive: boolean;
  /** The version's own check passed it. */
  own?: true;
  /** The answer as it was checked, without the words around it. */
  standard?: string;
}

export interface Composition {
  answer: string;
  explanation: string;
  stepIds: string[];
}

/** A checker's answer to a whole problem. */
export interface Decision {
  answer: string;
  explanation: string;
  /** A step that records the result, if there is one to claim. */
  finding: Candidate | null;
}

/** For a task whose checker can decide a whole problem, once that is in formal notation. */
export interface Formalism<Problem = unknown, Settings = unknown> {
  needsTranslation(instance: Instance<Problem, Settings>): boolean;
  /** The Translator's text as a candidate, which is checked and verified like any other, or why it is not offered. */
  asStep(translation: string): Candidate | string;
  /** `steps` hold the accepted translation, if one was needed. Null where the checker cannot decide. */
  decide(instance: Instance<Problem, Settings>, steps: readonly Step[]): Decision | null;
}

/** What a dataset needs to know of a task's problems. */
export interface Rows<Problem = unknown> {
  /** The fields of the task's own object, which a file may hold as columns. */
  readonly fields: readonly string[];
  /** Makes a problem of those columns, where a spreadsheet's text does not fit the object. */
  problemOf?(fields: JsonObject): unknown;
  /** What related problems have in common, so that they stay in one split. Default: the whole problem. */
  family?(problem: Problem): unknown;
  /** The task's own check grades every answer, so an item needs no expected one. */
  readonly gradedByCheck?: boolean;
}

/** A kind of problem: how it is read, shown, checked and graded. */
export interface Task<Problem = unknown, Settings = unknown> {
  /** Reads a request's `problem`: text, or the task's own object. */
  readonly problem: z.ZodType<Problem>;
  readonly settings: z.ZodType<Settings> & z.ZodObject;
  /** What the task changes in the roles' default configuration. */
  readonly roles: Partial<Record<string, Partial<RoleConfig>>>;
  /** The same, for a role whose `format` is `plain`. */
  readonly plainRoles?: Partial<Record<string, Partial<RoleConfig>>>;
  /** The task's default for `cr.candidates`. */
  readonly candidates?: number;
  /** By role, where this task's replies need reading in another way. `usual` is what the role itself made of the reply. */
  readonly readers?: Partial<Record<string, (reply: Reply, usual: never) => unknown>>;
  /** A program can often work out the answer, so `pal` makes a good second opinion. */
  readonly suitsPrograms?: boolean;
  /** From 0 to 1, where the task knows better than the router's estimate from the text. */
  difficulty?(instance: Instance<Problem, Settings>): number;
  /** The problem as the roles see it. */
  show(instance: Instance<Problem, Settings>): string;
  /** The calling app's, for the roles that write the answer. Only `withContext` sets them. */
  instructions?: string;
  /** The documents that every role is shown, and that steps may quote. */
  documentSet?(instance: Pick<Instance<Problem, Settings>, "problem" | "settings">): DocumentSet;
  /** The formal problem that a `proved` answer solves, and anything the caller should know about that reading. */
  interpret?(problem: Problem): { formal: JsonObject | null; warnings: string[] };
  readonly formalism?: Formalism<Problem, Settings>;
  /** Tells the Proposer what to try next. Null when nothing is left to try. */
  assign?(instance: Instance<Problem, Settings>, progress: Progress, candidates: number): Assignment | null;
  /** Depends on its arguments alone, so that it can be repeated without the run. */
  checkStep(instance: Instance<Problem, Settings>, candidate: Candidate, dependencies: readonly Step[]): StepCheck;
  /** Builds the answer from the steps, in place of the Reporter. Null while they give none. */
  compose?(instance: Instance<Problem, Settings>, steps: readonly Step[]): Composition | null;
  /** `steps` are those that the answer cites, with their ancestors. Like `checkStep`, it depends on nothing else. */
  checkAnswer?(instance: Instance<Problem, Settings>, answer: string, steps: readonly Step[]): AnswerCheck;
  /** The JSON Schema that the answer must fit, if there is one. `show` tells the roles of it. */
  answerSchema?(instance: Instance<Problem, Settings>): JsonObject | null;
  /** The options of a multiple-choice problem, which `show` gives with letters. */
  choices?(problem: Problem): readonly string[] | undefined;
  /** Whether an answer equals the expected one. */
  grade(answer: string, expected: string, settings?: Settings): CheckResult;
  readonly rows?: Rows<Problem>;
}

/** What a role said, as the task reads it. Null where it said nothing usable. */
export function readReply<Output>(
  task: Task,
  role: Role<Fields, Output>,
  reply: Reply,
  config?: RoleConfig,
): Output | null {
  const read = task.readers?.[role.name];
  return read ? (read(reply, role.parse(reply) as never) as Output | null) : role.parse(reply, config);
}
