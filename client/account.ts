import type { Page } from "../src/service/common/page.ts";
import type { AuditEntry, UsageDay } from "../src/service/tenants/schemas.ts";
import type { Http, PageOptions } from "./http.ts";

export class Account {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  /** One page of tokens and cost by day, newest first. */
  usage(page: PageOptions = {}): Promise<Page<UsageDay>> {
    return this.#http.page("/v1/usage", page);
  }

  /** One page of who changed what, newest first. */
  audit(page: PageOptions = {}): Promise<Page<AuditEntry>> {
    return this.#http.page("/v1/audit", page);
  }
}
