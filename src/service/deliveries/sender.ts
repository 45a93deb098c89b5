import { DurableObject } from "cloudflare:workers";
import type { Env } from "../common/env.ts";
import { logError } from "../common/log.ts";
import type { Sender } from "../webhooks/queue.ts";
import { sendDue } from "./send.ts";

const WEBHOOK_KEY = "webhook_id";
const AFTER_FAULT_MS = 5_000;

/**
 * Sends one webhook's deliveries, so that a slow receiver holds up nobody else. The queue is in D1: this object is only
 * its alarm, and stores nothing once the queue is empty.
 */
export class WebhookSender extends DurableObject<Env> implements Sender {
  #isWorking = false;
  #wasWoken = false;

  /** Safe to repeat. It returns before anything is sent. */
  async wake(webhookId: string): Promise<void> {
    this.#wasWoken = true;
    if (this.#isWorking) return;
    const { storage } = this.ctx;
    if (storage.kv.get(WEBHOOK_KEY) === undefined) storage.kv.put(WEBHOOK_KEY, webhookId);
    await this.#wakeAt(0);
  }

  override async alarm(): Promise<void> {
    const id = this.ctx.storage.kv.get<string>(WEBHOOK_KEY);
    if (id === undefined) return;
    [this.#isWorking, this.#wasWoken] = [true, false];
    const dueAt = await sendDue(this.env, id).catch((error) => {
      logError("webhook.delayed", error, { webhook_id: id });
      return Date.now() + AFTER_FAULT_MS;
    });
    this.#isWorking = false;
    // A delivery may have been queued since the queue was read.
    const next = this.#wasWoken ? 0 : dueAt;
    await (next === null ? this.ctx.storage.deleteAll() : this.#wakeAt(next));
  }

  // An alarm that is set for the present from inside an alarm can stall.
  #wakeAt(time: number): Promise<void> {
    return this.ctx.storage.setAlarm(Math.max(time, Date.now() + 1));
  }
}
