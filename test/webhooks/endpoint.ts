import { randomUUID } from "node:crypto";
import { Webhook as Verifier } from "standardwebhooks";
import { CairnClient, type Delivery, type NewWebhook, type WebhookEvent } from "../../client/index.ts";
import { EVENT_TYPES, type EventType } from "../../src/service/common/webhook-events.ts";
import { type Deployment, until } from "../runs/deployment.ts";
import type { Answer, Received, Receiver } from "./receiver.ts";

export const QUICK_RUN = { program: "game24", problem: "4 9 10 13", strategy: "cot" } as const;

/** A webhook, and the app behind it, which verifies what arrives with the standard's own library. */
export class Endpoint {
  answer: (request: Received) => Answer | Promise<Answer> = () => 204;
  readonly id: string;
  readonly #webhook: NewWebhook;
  readonly #receiver: Receiver;
  readonly #connect: () => CairnClient;

  private constructor(webhook: NewWebhook, receiver: Receiver, connect: () => CairnClient) {
    [this.id, this.#webhook, this.#receiver, this.#connect] = [webhook.id, webhook, receiver, connect];
    receiver.answers.set(new URL(webhook.url).pathname, (request) => this.answer(request));
  }

  static async create(
    cairn: Deployment,
    receiver: Receiver,
    events: EventType[] = EVENT_TYPES,
    { apiKey } = cairn.tenant,
  ): Promise<Endpoint> {
    const connect = (): CairnClient => new CairnClient({ url: cairn.server.url, apiKey });
    const webhook = await connect().webhooks.create({ url: `${receiver.url}/${randomUUID()}`, events });
    return new Endpoint(webhook, receiver, connect);
  }

  get client(): CairnClient["webhooks"] {
    return this.#connect().webhooks;
  }

  get tries(): Received[] {
    return this.#receiver.received.filter(({ path }) => this.#webhook.url.endsWith(path));
  }

  /** One for each try, once there are `count`. It throws at a wrong signature. */
  async events(count: number): Promise<WebhookEvent[]> {
    await until(() => this.tries.length >= count);
    const verifier = new Verifier(this.#webhook.secret);
    return this.tries.map(
      ({ body, headers }) => verifier.verify(body, headers as Record<string, string>) as WebhookEvent,
    );
  }

  /** Oldest first. */
  async deliveries(): Promise<Delivery[]> {
    return (await this.client.deliveries(this.id, { limit: 100 })).data.reverse();
  }

  /** Its deliveries, once all of them meet `holds`. */
  async once(holds: (delivery: Delivery) => boolean): Promise<Delivery[]> {
    await until(async () => (await this.deliveries()).every(holds));
    return this.deliveries();
  }

  settled(): Promise<Delivery[]> {
    return this.once(({ status }) => status !== "pending");
  }

  async switchedOff(): Promise<string | null> {
    await until(async () => !(await this.client.get(this.id)).enabled);
    return (await this.client.get(this.id)).disabled_reason;
  }
}
