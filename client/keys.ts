import type { ApiKey, KeyRequest, NewApiKey } from "../src/service/tenants/schemas.ts";
import { type Http, route } from "./http.ts";

export class Keys {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  create(body: KeyRequest): Promise<NewApiKey> {
    return this.#http.json("POST", "/v1/keys", { body });
  }

  list(): Promise<ApiKey[]> {
    return this.#http.list("/v1/keys");
  }

  get(id: string): Promise<ApiKey> {
    return this.#http.json("GET", route`/v1/keys/${id}`);
  }

  revoke(id: string): Promise<void> {
    return this.#http.delete(route`/v1/keys/${id}`);
  }
}
