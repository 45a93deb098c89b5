import { DurableObject } from "cloudflare:workers";

/** The baseline for a durable step: it sends the requests that it is given. With `write`, it first stores each. */
export class Session extends DurableObject {
  async send({ url, bodies, write }) {
    const { sql } = this.ctx.storage;
    if (write) sql.exec("create table requests (body text)");
    for (const body of bodies) {
      if (write) sql.exec("insert into requests values (?)", body);
      const response = await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body });
      await response.json();
    }
  }
}

export class EvaluationDriver extends DurableObject {}
export class WebhookSender extends DurableObject {}

export default {
  async fetch(request, env) {
    await env.SESSIONS.getByName(crypto.randomUUID()).send(await request.json());
    return new Response();
  },
};
