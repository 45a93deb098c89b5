import type { KeyRequest, NewApiKey, NewTenant, Tenant, TenantPatch } from "../src/service/tenants/schemas.ts";
import { type Http, route } from "./http.ts";

/** These take the admin token. */
export class Tenants {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  create(body: { name: string }): Promise<NewTenant> {
    return this.#http.json("POST", "/v1/tenants", { body });
  }

  list(): Promise<Tenant[]> {
    return this.#http.list("/v1/tenants");
  }

  get(id: string): Promise<Tenant> {
    return this.#http.json("GET", route`/v1/tenants/${id}`);
  }

  update(id: string, body: TenantPatch): Promise<Tenant> {
    return this.#http.json("PATCH", route`/v1/tenants/${id}`, { body });
  }

  createKey(id: string, body: Partial<KeyRequest> = {}): Promise<NewApiKey> {
    return this.#http.json("POST", route`/v1/tenants/${id}/keys`, { body });
  }

  delete(id: string): Promise<void> {
    return this.#http.delete(route`/v1/tenants/${id}`);
  }
}
