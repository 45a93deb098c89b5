import type { Page } from "../src/service/common/page.ts";
import type { Delivery, NewWebhook, Webhook, WebhookPatch, WebhookRequest } from "../src/service/webhooks/schemas.ts";
import { type Http, type PageOptions, route } from "./http.ts";

export class Webhooks {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  create(body: WebhookRequest): Promise<NewWebhook> {
    return this.#http.json("POST", "/v1/webhooks", { body });
  }

  list(): Promise<Webhook[]> {
    return this.#http.list("/v1/webhooks");
  }

  get(id: string): Promise<Webhook> {
    return this.#http.json("GET", route`/v1/webhooks/${id}`);
  }

  /** `enabled: true` also sends the deliveries that were waiting. */
  update(id: string, body: WebhookPatch): Promise<Webhook> {
    return this.#http.json("PATCH", route`/v1/webhooks/${id}`, { body });
  }

  delete(id: string): Promise<void> {
    return this.#http.delete(route`/v1/webhooks/${id}`);
  }

  /** Waits for the receiver. A test that fails does not throw: its `status` and `error` say so. */
  test(id: string): Promise<Delivery> {
    return this.#http.json("POST", route`/v1/webhooks/${id}/test`);
  }

  /** One page of its deliveries, newest first. */
  deliveries(id: string, query: PageOptions & { status?: Delivery["status"] } = {}): Promise<Page<Delivery>> {
    return this.#http.page(route`/v1/webhooks/${id}/deliveries`, query);
  }

  retry(id: string, deliveryId: string): Promise<Delivery> {
    return this.#http.json("POST", route`/v1/webhooks/${id}/deliveries/${deliveryId}/retry`);
  }
}
