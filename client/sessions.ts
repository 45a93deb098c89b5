import type { Page } from "../src/service/common/page.ts";
import type { Session, SessionSummary } from "../src/service/sessions/schemas.ts";
import { type Http, type PageOptions, route } from "./http.ts";

export class Sessions {
  readonly #http: Http;

  constructor(http: Http) {
    this.#http = http;
  }

  /** One page of sessions, newest first. */
  page(page: PageOptions = {}): Promise<Page<SessionSummary>> {
    return this.#http.page("/v1/sessions", page);
  }

  get(id: string): Promise<Session> {
    return this.#http.json("GET", route`/v1/sessions/${id}`);
  }

  /** Its graph as a Mermaid flowchart. */
  async mermaid(id: string): Promise<string> {
    return (await this.#http.send("GET", route`/v1/sessions/${id}?format=mermaid`)).text();
  }

  /** Erases it with its runs. */
  delete(id: string): Promise<void> {
    return this.#http.delete(route`/v1/sessions/${id}`);
  }
}
