import type { Fields, RoleInput } from "../domain/role.ts";
import type { Demo, RoleConfig } from "../domain/version.ts";
import type { ReplyFields, ReplyFormat } from "./replies/read-fields.ts";

export interface FieldSpec {
  description: string;
  optional?: true;
  /** An input that holds someone else's text. It is fenced in tags that the text cannot close. */
  data?: true;
  /** Users' text often has a tag of this name, such as `<review>`. It is escaped only in prompts that have the field. */
  commonTag?: true;
  /** An output that is an array when the reply is JSON. */
  list?: true;
  /** Other labels that models give an output. */
  aliases?: string[];
}

export interface RoleSpec<Input extends Fields, Output> {
  name: string;
  isJudge?: true;
  /** For a judge that also words the answer. Every other role does so anyway. */
  writesAnswer?: true;
  inputs: Record<Exclude<keyof Input & string, "earlier_steps">, FieldSpec>;
  outputs: Record<string, FieldSpec>;
  /** Follows the tenant's instruction, which cannot remove it. */
  rules?: string;
  /** Added to the prompt only where there are documents. */
  forDocuments?: { rules: string; demo: Demo };
  /** Rewrites any text in an input that could be mistaken for this role's own reply. */
  escapeInput?: (text: string) => string;
  /** Labels that mean the model has gone on to another role's part. */
  endsAt: string[];
  maskReply?: ReplyFormat["maskReply"];
  expendable: (keyof Input & string)[];
  defaults: Omit<RoleConfig, "model">;
  /** The role's prompt where its `format` is `plain`. */
  plain?: {
    /** How to write the reply. It follows the tenant's instruction, in place of `rules`. */
    rules(input: RoleInput): string;
    /** A demo's output as the model should write it. */
    reply(output: Demo["output"]): string;
    defaults: Partial<RoleConfig>;
  };
  read(reply: ReplyFields, isPlain: boolean): Output | null;
}
