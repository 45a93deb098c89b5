import { and, desc, eq, exists, inArray, lt, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { invalidField, notFound, ServiceError } from "../common/errors.ts";
import type { Deleted } from "../common/fields.ts";
import { isoTime, newId } from "../common/ids.ts";
import { type Page, type PageQuery, pageOf } from "../common/page.ts";
import { EVENT_TYPES, type EventType } from "../common/webhook-events.ts";
import { deliveries, type WebhookRow, webhooks } from "../db/tables/webhooks.ts";
import { audit } from "../tenants/audit.ts";
import type { Caller } from "../tenants/caller.ts";
import { refusalOf } from "./hosts.ts";
import { hasStatus, wakeSender } from "./queue.ts";
import type { NewWebhook, Webhook, WebhookPatch, WebhookRequest } from "./schemas.ts";
import { newSecret } from "./signature.ts";

/** Each one adds to what every run of the tenant writes. */
const MAX_WEBHOOKS = 10;
/** All tenants wait while D1 runs one statement. */
const DELETED_AT_A_TIME = 5_000;

export function presentWebhook({ tenant_id, secret, ...webhook }: WebhookRow): Webhook {
  return webhook;
}

export async function getWebhookRow({ db, tenantId }: Caller, id: string): Promise<WebhookRow> {
  const row = await db
    .select()
    .from(webhooks)
    .where(and(eq(webhooks.tenant_id, tenantId), eq(webhooks.id, id)))
    .get();
  if (!row) throw notFound("webhook");
  return row;
}

export async function listWebhooks({ db, tenantId }: Caller, query: PageQuery): Promise<Page<Webhook>> {
  const rows = await db
    .select()
    .from(webhooks)
    .where(and(eq(webhooks.tenant_id, tenantId), query.cursor ? lt(webhooks.id, query.cursor) : undefined))
    .orderBy(desc(webhooks.id))
    .limit(query.limit + 1);
  return pageOf(rows.map(presentWebhook), query, ({ id }) => id);
}

export async function createWebhook(caller: Caller, request: WebhookRequest): Promise<NewWebhook> {
  const { db, tenantId } = caller;
  const [id, secret] = [newId("wh"), newSecret()];
  const [url, events] = [allowedUrl(caller, request.url), inOrder(request.events)];
  const hasRoom = lt(db.$count(webhooks, eq(webhooks.tenant_id, tenantId)), MAX_WEBHOOKS);
  const [, [created]] = await db.batch([
    audit(caller, { action: "webhook.created", target: id, details: detailsOf(url, events), when: hasRoom }),
    db
      .insert(webhooks)
      .select(
        sql`select ${id}, ${tenantId}, ${url}, ${JSON.stringify(events)}, ${secret}, true, null, null, ${isoTime()}
          where ${hasRoom}`,
      )
      .returning(),
  ]);
  if (!created) {
    throw new ServiceError("too_many_webhooks", `A tenant may have ${MAX_WEBHOOKS} webhooks. Delete one first.`);
  }
  return { ...presentWebhook(created), secret };
}

export async function updateWebhook(caller: Caller, id: string, patch: WebhookPatch): Promise<Webhook> {
  const row = await getWebhookRow(caller, id);
  const url = patch.url === undefined ? undefined : allowedUrl(caller, patch.url);
  const events = patch.events && inOrder(patch.events);
  const statements: BatchItem<"sqlite">[] = [];
  if (url || events) {
    const details = detailsOf(url ?? row.url, events ?? row.events);
    statements.push(
      caller.db.update(webhooks).set({ url, events }).where(eq(webhooks.id, id)),
      audit(caller, { action: "webhook.updated", target: id, details }),
    );
  }
  if (patch.enabled === false) statements.push(...switchOff(caller, id, "It was switched off by hand."));
  if (patch.enabled === true) statements.push(...switchOn(caller, id));
  const [first, ...rest] = statements;
  if (first) await caller.db.batch([first, ...rest]);
  if (patch.enabled) await wakeSender(caller.env, id);
  return presentWebhook(await getWebhookRow(caller, id));
}

/** Its pending deliveries stay, for when it is switched on again. One that is off already keeps its reason. */
export function switchOff(caller: Caller, id: string, reason: string): BatchItem<"sqlite">[] {
  const when = isSwitched(caller, id, true);
  return [
    audit(caller, { action: "webhook.disabled", target: id, details: { reason }, when }),
    caller.db
      .update(webhooks)
      .set({ enabled: false, disabled_reason: reason })
      .where(and(eq(webhooks.id, id), when)),
  ];
}

function switchOn(caller: Caller, id: string): BatchItem<"sqlite">[] {
  const [now, when] = [Date.now(), isSwitched(caller, id, false)];
  return [
    audit(caller, { action: "webhook.enabled", target: id, when }),
    caller.db
      .update(deliveries)
      .set({ queued_at: now, next_attempt_at: now })
      .where(and(eq(deliveries.webhook_id, id), hasStatus("pending"), when)),
    caller.db.update(webhooks).set({ enabled: true, disabled_reason: null }).where(eq(webhooks.id, id)),
  ];
}

function isSwitched({ db }: Caller, id: string, enabled: boolean): SQL {
  return exists(
    db
      .select({ id: webhooks.id })
      .from(webhooks)
      .where(and(eq(webhooks.id, id), eq(webhooks.enabled, enabled))),
  );
}

export async function deleteWebhook(caller: Caller, id: string): Promise<Deleted> {
  const { db } = caller;
  await getWebhookRow(caller, id);
  const some = db.select({ rowid: sql`rowid` }).from(deliveries).where(eq(deliveries.webhook_id, id));
  for (let deleted = DELETED_AT_A_TIME; deleted >= DELETED_AT_A_TIME; ) {
    deleted = (await db.delete(deliveries).where(inArray(sql`rowid`, some.limit(DELETED_AT_A_TIME)))).meta.changes;
  }
  await db.batch([
    db.delete(webhooks).where(eq(webhooks.id, id)),
    audit(caller, { action: "webhook.deleted", target: id }),
  ]);
  return { id, deleted: true };
}

/** As the parser reads it, so that the address that is shown is the one that was checked. */
function allowedUrl({ env }: Caller, address: string): string {
  const refusal = refusalOf(address, env.WEBHOOK_HOSTS);
  if (refusal) throw invalidField("url", refusal);
  return new URL(address).href;
}

function inOrder(events: EventType[]): EventType[] {
  return EVENT_TYPES.filter((type) => events.includes(type));
}

/** The rest of an address may hold a token, and the audit log outlives the webhook. */
function detailsOf(url: string, events: EventType[]): { host: string; events: EventType[] } {
  return { host: new URL(url).host, events };
}
