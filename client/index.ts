import { Account } from "./account.ts";
import { Checks } from "./checks.ts";
import { Datasets } from "./datasets.ts";
import { Evaluations } from "./evaluations.ts";
import { type ClientOptions, Http } from "./http.ts";
import { Keys } from "./keys.ts";
import { Optimizations } from "./optimizations.ts";
import { Programs } from "./programs.ts";
import { Rollouts } from "./rollouts.ts";
import { Runs } from "./runs.ts";
import { Sessions } from "./sessions.ts";
import { Tenants } from "./tenants.ts";
import { Webhooks } from "./webhooks.ts";

export type { Receipt } from "../src/engine/receipts/receipt.ts";
export type { Calibration, CalibrationRequest } from "../src/service/calibrations/schemas.ts";
export type { Page } from "../src/service/common/page.ts";
export type {
  Dataset,
  FileReading,
  Imported,
  ImportPreview,
  Item,
  ItemPatch,
  NewItem,
} from "../src/service/datasets/schemas.ts";
export type { WebhookEvent } from "../src/service/deliveries/events.ts";
export type {
  Evaluation,
  EvaluationRequest,
  EvaluationSummary,
  ItemResults,
  RetryRequest,
} from "../src/service/evaluations/schemas.ts";
export type { Gate, OpenedOptimization, Optimization, Trial } from "../src/service/optimizations/schemas.ts";
export type { Program, Version, VersionSummary } from "../src/service/programs/schemas.ts";
export type { Rollout, RolloutRequest, RolloutSummary } from "../src/service/rollouts/schemas.ts";
export type { Run, RunSummary } from "../src/service/runs/schemas.ts";
export type { ModelCall, Session, SessionSummary } from "../src/service/sessions/schemas.ts";
export type { ApiKey, AuditEntry, NewApiKey, NewTenant, Tenant, UsageDay } from "../src/service/tenants/schemas.ts";
export type { Delivery, NewWebhook, Webhook, WebhookPatch, WebhookRequest } from "../src/service/webhooks/schemas.ts";
export type { CheckRequest, CheckResult } from "./checks.ts";
export { CairnError } from "./errors.ts";
export type { EventOptions, RunEvent } from "./events.ts";
export type { ClientOptions, PageOptions } from "./http.ts";
export type { NewRun, RunQuery } from "./runs.ts";

/** Cairn's HTTP API, wherever there is `fetch`. */
export class CairnClient {
  readonly runs: Runs;
  readonly sessions: Sessions;
  readonly checks: Checks;
  readonly programs: Programs;
  readonly datasets: Datasets;
  readonly evaluations: Evaluations;
  readonly optimizations: Optimizations;
  readonly keys: Keys;
  readonly account: Account;
  readonly rollouts: Rollouts;
  readonly webhooks: Webhooks;
  readonly tenants: Tenants;
  readonly #http: Http;

  constructor(options: ClientOptions) {
    const http = new Http(options);
    this.#http = http;
    this.runs = new Runs(http);
    this.sessions = new Sessions(http);
    this.checks = new Checks(http);
    this.programs = new Programs(http);
    this.datasets = new Datasets(http);
    this.evaluations = new Evaluations(http);
    this.optimizations = new Optimizations(http);
    this.keys = new Keys(http);
    this.account = new Account(http);
    this.rollouts = new Rollouts(http);
    this.webhooks = new Webhooks(http);
    this.tenants = new Tenants(http);
  }

  /** Throws `unavailable` while runs cannot be served. */
  health(signal?: AbortSignal): Promise<{ status: "ok"; engine_revision: number }> {
    return this.#http.json("GET", "/health", { signal, waits: false });
  }
}
