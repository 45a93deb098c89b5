import type { JsonObject } from "../../lib/json.ts";
import type { Passage } from "./document.ts";
import type { Message, Reply } from "./model.ts";
import type { Demo, RoleConfig, VersionConfig } from "./version.ts";

/** A role's input fields. A list is shown one item a line, and loses its first items when the prompt is too long. */
export type Fields = Record<string, string | readonly string[] | undefined>;

/** What one problem adds to a role's prompt. */
export interface Guide {
  rules: string;
  demo?: Demo | undefined;
}

export interface RoleInput<Input extends Fields = Fields> {
  fields: Input;
  replySchema?: JsonObject | undefined;
  guide?: Guide | undefined;
  /** The calling app's own, which join the system message. */
  instructions?: string | undefined;
  /** Passages of the run's documents, the most relevant first. */
  passages?: readonly Passage[];
}

export interface Role<Input extends Fields = Fields, Output = unknown> {
  readonly name: string;
  /** It judges other roles' work, so it is not shown a branch's approach or a round's hints. */
  readonly isJudge: boolean;
  /** It writes the answer or the work towards it, so it is given the calling app's instructions. */
  readonly writesAnswer: boolean;
  /** What it writes can read a whole table, so it is shown only the outline of a long one. */
  readonly writesPrograms?: boolean;
  /** The tags around its inputs, which other roles' prompts escape too. */
  readonly tags: readonly string[];
  readonly outputs: readonly string[];
  readonly defaults: RoleConfig;
  /** The defaults that differ when `format` is `plain`. Only a role that has these supports that format. */
  readonly plainDefaults?: Partial<RoleConfig> | undefined;
  /** Lists that may be shortened to fit a context window, least needed first. */
  readonly expendable: readonly string[];
  /** Stop sequences, for a model that finishes its reply and goes on to invent another example. */
  readonly stop: string[];
  /** The queries with which to search the documents, the most important first. */
  queries(fields: Input): string[];
  /** Text in the input cannot open or close the tags of this prompt, nor any of `reservedTags`. */
  render(config: RoleConfig, input: RoleInput<Input>, reservedTags?: readonly string[]): Message[];
  /** Reads a reply, forgiving slips of format. Null if it holds nothing usable. */
  parse(reply: Reply, config?: RoleConfig): Output | null;
  /** What is wrong with a demo's fields, if anything. */
  faultIn(demo: Demo): string | null;
}

/** A version's settings for a role. */
export function configOf(version: VersionConfig, role: Role): RoleConfig {
  return version.roles[role.name] ?? role.defaults;
}

/** Whether a role's reader found anything. The Proposer's gives an empty list for a reply with no step. */
export function holdsSomething(said: unknown): boolean {
  return Array.isArray(said) ? said.length > 0 : said !== null;
}
