import type { Receipt } from "../src/engine/receipt.ts";
import type { FeedbackRequest } from "../src/service/runs/feedback-schemas.ts";
import type { Run, RunRequest } from "../src/service/runs/schemas.ts";
import { type EventOptions, followEvents, type RunEvent } from "./events.ts";
import { type Http, route } from "./http.ts";

export type NewRun = Omit<RunRequest, "stream">;

export class Runs {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  /** Waits for the run to end, unless `background` is set. */
  create(request: NewRun, options: { idempotencyKey?: string; signal?: AbortSignal } = {}): Promise<Run> {
    const { idempotencyKey, signal } = options;
    const headers: Record<string, string> = idempotencyKey ? { "idempotency-key": idempotencyKey } : {};
    return this.#http.json("POST", "/v1/runs", { body: request, headers, signal });
  }

  get(id: string): Promise<Run> {
    return this.#http.json("GET", route`/v1/runs/${id}`);
  }

  cancel(id: string): Promise<Run> {
    return this.#http.json("POST", route`/v1/runs/${id}/cancel`);
  }

  /** The latest feedback stands. With `dataset`, the run's case is added to it too. */
  feedback(id: string, body: FeedbackRequest): Promise<Run> {
    return this.#http.json("POST", route`/v1/runs/${id}/feedback`, { body });
  }

  receipt(id: string): Promise<Receipt> {
    return this.#http.json("GET", route`/v1/runs/${id}/receipt`);
  }

  events(id: string, options?: EventOptions): AsyncGenerator<RunEvent> {
    return followEvents(this.#http, id, options);
  }
}
