import { CairnClient, type OpenedOptimization } from "../../client/index.ts";
import { wordProblems } from "../../evals/generators/word-problems.ts";
import { ENGINE_REVISION } from "../../src/engine/run.ts";
import type { CallRequest, OptimizationRequest } from "../../src/service/optimizations/schemas.ts";
import { Deployment } from "../runs/deployment.ts";

const SPLITS = ["train", "val", "test"] as const;
export const SECRET = "sk-never-shown";

/** A deployment with a priced default model, `student`, and `teacher`, which has no prices. */
export class Optimizing extends Deployment {
  studentId = "small";

  constructor() {
    super((base_url) => ({
      STUDENT_KEY: SECRET,
      MODELS: JSON.stringify([
        {
          name: "student",
          model: this.studentId,
          base_url,
          key_secret: "STUDENT_KEY",
          prices: { input: 1, output: 2 },
        },
        { name: "teacher", model: "large", base_url, thinking_tokens: 500 },
      ]),
    }));
  }

  get client(): CairnClient {
    return new CairnClient({ url: this.server.url, apiKey: this.tenant.apiKey });
  }

  /** With three items in each split. */
  async addDataset(client = this.client): Promise<void> {
    const items = wordProblems({ count: 9, seed: 1 }).map(({ problem, expected }, index) => ({
      problem,
      expected,
      split: SPLITS[index % 3],
    }));
    await client.datasets.import({ name: "stories", task: "general" }, items);
  }

  create(request: Partial<OptimizationRequest> = {}): Promise<OpenedOptimization> {
    const usual = {
      program: "general",
      dataset: "stories",
      caps: { max_calls: 100 },
      engine_revision: ENGINE_REVISION,
    };
    return this.client.optimizations.create({ ...usual, ...request });
  }
}

export function question(key: string, more: Partial<CallRequest> = {}): CallRequest {
  return { key, messages: [{ role: "user", content: "Hello" }], max_tokens: 100, temperature: 0, ...more };
}

/** The code of the refusal, or `ok`. */
export function codeOf(request: Promise<unknown>): Promise<string> {
  return request.then(
    () => "ok",
    (error: { code: string }) => error.code,
  );
}
