import type {
  Rollout,
  RolloutCommand,
  RolloutFilter,
  RolloutRequest,
  RolloutSummary,
} from "../src/service/rollouts/schemas.ts";
import { type Http, route } from "./http.ts";

export type RolloutAction = RolloutCommand | "analyze";

export class Rollouts {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  create(program: string, body: RolloutRequest): Promise<Rollout> {
    return this.#http.json("POST", route`/v1/programs/${program}/rollouts`, { body });
  }

  /** Newest first. */
  list(filter: Pick<RolloutFilter, "program" | "status"> = {}): Promise<RolloutSummary[]> {
    return this.#http.list("/v1/rollouts", filter);
  }

  get(id: string): Promise<Rollout> {
    return this.#http.json("GET", route`/v1/rollouts/${id}`);
  }

  /** `rollback` also undoes a promotion whose version is still live. */
  act(id: string, action: RolloutAction): Promise<Rollout> {
    return this.#http.json("POST", route`/v1/rollouts/${id}/${action}`);
  }
}
