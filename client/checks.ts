import type { CheckResult as Ruling } from "../src/engine/domain/checker.ts";
import type { TaskName } from "../src/engine/tasks/index.ts";
import type { Http } from "./http.ts";

export type CheckRequest =
  | { kind: "math"; claim: string }
  | { kind: "logic"; premises: string[]; claim: string }
  | { kind: "game24"; numbers: number[]; target?: number; expression: string }
  | { kind: "code"; source: string }
  | { kind: "answer"; task: TaskName; answer: unknown; expected: unknown; graded_fields?: string[] | null };

export interface CheckResult extends Ruling {
  /** math: false where the verdict rests on numeric agreement. */
  exact?: boolean;
  /** logic: how the premises stand to the claim. */
  relation?: string;
  /** code: what it printed. */
  output?: string;
}

export class Checks {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  /** Runs one checker, with no model. */
  create(body: CheckRequest): Promise<CheckResult> {
    return this.#http.json("POST", "/v1/checks", { body });
  }
}
