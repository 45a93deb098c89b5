import type {
  CallRequest,
  CallResult,
  FinishRequest,
  Gate,
  GateRequest,
  OpenedOptimization,
  Optimization,
  OptimizationRequest,
  OptimizationSummary,
  StopRequest,
  Trial,
  TrialRequest,
} from "../src/service/optimizations/schemas.ts";
import { type Http, route } from "./http.ts";

export class Optimizations {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  /** Resumes the unfinished one that the same request made, under the new caps. Else starts one. */
  create(body: OptimizationRequest): Promise<OpenedOptimization> {
    return this.#http.json("POST", "/v1/optimizations", { body });
  }

  get(id: string): Promise<Optimization> {
    return this.#http.json("GET", route`/v1/optimizations/${id}`);
  }

  list(program?: string): Promise<OptimizationSummary[]> {
    return this.#http.list("/v1/optimizations", { program });
  }

  /** After a minute with neither this nor a call, a running optimization shows as `interrupted`. */
  async heartbeat(id: string, signal?: AbortSignal): Promise<void> {
    await this.#http.json("POST", route`/v1/optimizations/${id}/heartbeat`, { signal });
  }

  /** Records why it cannot go on now. It keeps its replies, and `create` resumes it. */
  stop(id: string, body: StopRequest): Promise<Optimization> {
    return this.#http.json("POST", route`/v1/optimizations/${id}/stop`, { body });
  }

  /** Ends it for good, and discards its stored replies. */
  finish(id: string, body: FinishRequest): Promise<Optimization> {
    return this.#http.json("POST", route`/v1/optimizations/${id}/finish`, { body });
  }

  recordTrial(id: string, body: TrialRequest): Promise<Trial> {
    return this.#http.json("POST", route`/v1/optimizations/${id}/trials`, { body });
  }

  /** In the order they were recorded. */
  trials(id: string): Promise<Trial[]> {
    return this.#http.list(route`/v1/optimizations/${id}/trials`);
  }

  /** One attempt. Throws `budget_exhausted` where its worst case would pass a cap, which `param` names. */
  call(id: string, body: CallRequest, signal?: AbortSignal): Promise<CallResult> {
    return this.#http.json("POST", route`/v1/optimizations/${id}/calls`, { body, signal });
  }

  /** Stores the winner and starts its evaluation on `test`, both once. */
  gate(id: string, body: GateRequest): Promise<Gate> {
    return this.#http.json("POST", route`/v1/optimizations/${id}/gate`, { body });
  }
}
