import type { Receipt } from "../src/engine/receipts/receipt.ts";
import type { Page } from "../src/service/common/page.ts";
import type { FeedbackRequest } from "../src/service/runs/feedback-schemas.ts";
import type { Run, RunFilter, RunRequest, RunSummary } from "../src/service/runs/schemas.ts";
import type { ModelCall } from "../src/service/sessions/schemas.ts";
import { type EventOptions, followEvents, type RunEvent } from "./events.ts";
import { type Http, route } from "./http.ts";

export type NewRun = Omit<RunRequest, "stream">;
export type RunQuery = Partial<Omit<RunFilter, "needs_review">> & { needs_review?: boolean };

export class Runs {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  /** Waits for the run to end, unless `background` is set. */
  create(request: NewRun, options: { idempotencyKey?: string; signal?: AbortSignal } = {}): Promise<Run> {
    const { idempotencyKey, signal } = options;
    const headers: Record<string, string> = idempotencyKey ? { "idempotency-key": idempotencyKey } : {};
    return this.#http.json("POST", "/v1/runs", { body: request, headers, signal, waits: Boolean(idempotencyKey) });
  }

  get(id: string): Promise<Run> {
    return this.#http.json("GET", route`/v1/runs/${id}`);
  }

  /** One page of the runs that pass every filter, newest first. */
  page(query: RunQuery = {}): Promise<Page<RunSummary>> {
    return this.#http.page("/v1/runs", query);
  }

  /** Every model call of the run, in order. */
  transcript(id: string): Promise<ModelCall[]> {
    return this.#http.list(route`/v1/runs/${id}/transcript`);
  }

  cancel(id: string): Promise<Run> {
    return this.#http.json("POST", route`/v1/runs/${id}/cancel`, { waits: true });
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
