import { type Command, Option } from "commander";
import type { Delivery, Webhook } from "../../client/index.ts";
import { DELIVERY_STATUSES, EVENT_TYPES, type EventType } from "../../src/service/common/webhook-events.ts";
import type { WebhookPatch } from "../../src/service/webhooks/schemas.ts";
import { connect } from "../connect.ts";
import { addCommand, type CommonOptions, parseCountUpTo } from "../options.ts";
import { print, table, tell } from "../output.ts";
import { UserError } from "../user-error.ts";

type Listing = CommonOptions & { status?: Delivery["status"]; limit: number; cursor?: string };

const stateOf = ({ enabled }: Webhook): string => (enabled ? "on" : "off");

function describe(webhook: Webhook): string {
  return table([
    ["id", webhook.id],
    ["url", webhook.url],
    ["events", webhook.events.join(", ")],
    ["state", [stateOf(webhook), webhook.disabled_reason].filter(Boolean).join(". ")],
    ["last delivered", webhook.last_delivered_at ?? "never"],
  ]);
}

async function create(url: string, options: CommonOptions & { events: EventType[] }): Promise<void> {
  const webhook = await connect(options).webhooks.create({ url, events: options.events });
  print(options, webhook, `Created ${webhook.id}. Its secret is shown only this once:\n${webhook.secret}`);
}

async function list(options: CommonOptions): Promise<void> {
  const webhooks = await connect(options).webhooks.list();
  const rows = webhooks.map((each) => [each.id, stateOf(each), each.url, each.events.join(", ")]);
  print(options, webhooks, table([["ID", "STATE", "URL", "EVENTS"], ...rows]));
}

async function show(id: string, options: CommonOptions): Promise<void> {
  const webhook = await connect(options).webhooks.get(id);
  print(options, webhook, describe(webhook));
}

async function update(id: string, { url, events, enabled }: WebhookPatch, options: CommonOptions): Promise<void> {
  if ((url ?? events ?? enabled) === undefined) throw new UserError("Give --url or --events.");
  const webhook = await connect(options).webhooks.update(id, { url, events, enabled });
  print(options, webhook, describe(webhook));
}

async function test(id: string, options: CommonOptions): Promise<void> {
  const delivery = await connect(options).webhooks.test(id);
  print(options, delivery, delivery.error ?? `Delivered. The receiver answered ${delivery.response_status}.`);
  if (delivery.error) process.exitCode = 2;
}

async function deliveries(id: string, options: Listing): Promise<void> {
  const { status, limit, cursor } = options;
  const page = await connect(options).webhooks.deliveries(id, { status, limit, cursor });
  const rows = page.data.map((each) => [
    ...[each.id, each.type, each.subject_id, each.status, each.attempts],
    ...[each.next_attempt_at ?? "", each.error ?? ""],
  ]);
  print(options, page, table([["ID", "EVENT", "ABOUT", "STATUS", "TRIES", "NEXT TRY", "ERROR"], ...rows]));
  if (page.next_cursor && !options.json) tell(`For older ones, add --cursor ${page.next_cursor}`);
}

async function retry(id: string, deliveryId: string, options: CommonOptions): Promise<void> {
  print(options, await connect(options).webhooks.retry(id, deliveryId), `Queued ${deliveryId} again.`);
}

async function erase(id: string, options: CommonOptions): Promise<void> {
  await connect(options).webhooks.delete(id);
  print(options, { id, deleted: true }, `Deleted ${id}.`);
}

export function addWebhook(cairn: Command): void {
  const webhook = cairn.command("webhook").description("have events sent to your app");
  const events = (): Option => new Option("--events <event...>", "the events to send").choices(EVENT_TYPES);
  addCommand(webhook, "create <url>", "create a webhook, and print its secret")
    .addOption(events().default(EVENT_TYPES, "all"))
    .action(create);
  addCommand(webhook, "list", "list the webhooks").action(list);
  addCommand(webhook, "show <id>", "show a webhook, and why it is off").action(show);
  addCommand(webhook, "update <id>", "change its address or events")
    .option("--url <url>", "the new address")
    .addOption(events())
    .action((id, options) => update(id, options, options));
  addCommand(webhook, "enable <id>", "switch it on, and send what is pending").action((id, options) =>
    update(id, { enabled: true }, options),
  );
  addCommand(webhook, "disable <id>", "switch it off").action((id, options) => update(id, { enabled: false }, options));
  addCommand(webhook, "test <id>", "send a test delivery; exits with 2 if it fails").action(test);
  addCommand(webhook, "deliveries <id>", "list its deliveries, newest first")
    .addOption(new Option("--status <status>", "only those with this status").choices(DELIVERY_STATUSES))
    .option("--limit <n>", "how many", parseCountUpTo(100), 20)
    .option("--cursor <id>", "only those older than this delivery")
    .action(deliveries);
  addCommand(webhook, "retry <id> <delivery>", "send a delivery again").action(retry);
  addCommand(webhook, "delete <id>", "delete a webhook and its deliveries").action(erase);
}
