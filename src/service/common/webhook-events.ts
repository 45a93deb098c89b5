/** The events that a webhook can ask for, and when each is sent. */
export const EVENTS = {
  "run.finished": "A run has ended, in whatever way.",
  "run.needs_review": "A run has ended, and is in the review queue.",
  "evaluation.finished": "An evaluation, or a retry of one, has ended.",
  "rollout.decided": "A rollout was promoted or rolled back, or ended as inconclusive.",
} as const;
export type EventType = keyof typeof EVENTS;
export const EVENT_TYPES = Object.keys(EVENTS) as EventType[];

export const TEST_EVENT = "webhook.test";
export type DeliveryType = EventType | typeof TEST_EVENT;

export const DELIVERY_STATUSES = ["pending", "delivered", "failed"] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];
