import type {
  Evaluation,
  EvaluationRequest,
  EvaluationSummary,
  ItemResults,
  RetryRequest,
} from "../src/service/evaluations/schemas.ts";
import { mayPass } from "./errors.ts";
import { type Http, route, withQuery } from "./http.ts";
import { sleep } from "./sleep.ts";

const POLL_MS = { least: 100, most: 1_000 };
/** About a minute, which outlasts a restart of the server. */
const MAX_MISSED_POLLS = 60;

export class Evaluations {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  create(request: EvaluationRequest): Promise<EvaluationSummary> {
    return this.#http.json("POST", "/v1/evaluations", { body: request });
  }

  list(): Promise<EvaluationSummary[]> {
    return this.#http.list("/v1/evaluations");
  }

  get(id: string): Promise<Evaluation> {
    return this.#http.json("GET", route`/v1/evaluations/${id}`);
  }

  /** Its status and counts, without the report. */
  progress(id: string): Promise<EvaluationSummary> {
    return this.#http.json("GET", route`/v1/evaluations/${id}/progress`);
  }

  /** Waits for it to end, and gives its report. */
  async wait(id: string, onProgress?: (progress: EvaluationSummary) => void): Promise<Evaluation> {
    for (let delay = POLL_MS.least, missed = 0; ; delay = Math.min(2 * delay, POLL_MS.most)) {
      try {
        const progress = await this.progress(id);
        missed = 0;
        onProgress?.(progress);
        if (progress.status !== "running") return await this.get(id);
      } catch (error) {
        if (!mayPass(error) || ++missed > MAX_MISSED_POLLS) throw error;
      }
      await sleep(delay);
    }
  }

  /** Its items with their runs: all of them, or the first `count`. */
  results(id: string, options: { disagree?: boolean; count?: number } = {}): Promise<ItemResults[]> {
    const { disagree, count = Number.POSITIVE_INFINITY } = options;
    return this.#http.list(route`/v1/evaluations/${id}/results`, { disagree }, { count, pageSize: 100 });
  }

  async resultsCsv(id: string, { disagree }: { disagree?: boolean } = {}): Promise<Uint8Array> {
    const path = withQuery(route`/v1/evaluations/${id}/results`, { format: "csv", disagree });
    return new Uint8Array(await (await this.#http.send("GET", path)).arrayBuffer());
  }

  cancel(id: string): Promise<Evaluation> {
    return this.#http.json("POST", route`/v1/evaluations/${id}/cancel`, { waits: true });
  }

  /** Starts it again on the runs that it left out or never reached. With none of those, its status stays. */
  retry(id: string, request: RetryRequest = {}): Promise<EvaluationSummary> {
    return this.#http.json("POST", route`/v1/evaluations/${id}/retry`, { body: request });
  }

  delete(id: string): Promise<void> {
    return this.#http.delete(route`/v1/evaluations/${id}`);
  }
}
