import { DurableObject } from "cloudflare:workers";

/** The baseline for a durable step: it sends the requests that it is given, and stores nothing. */
export class Session extends DurableObject {
  async send(url, bodies) {
    for (const body of bodies) {
      const response = await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body });
      await response.json();
    }
  }
}

export class EvaluationDriver extends DurableObject {}

export default {
  async fetch(request, env) {
    const { url, bodies } = await request.json();
    await env.SESSIONS.getByName(crypto.randomUUID()).send(url, bodies);
    return new Response();
  },
};
