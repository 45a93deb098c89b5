import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll } from "vitest";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** A status, a redirect, or a connection that is cut. A promise that never settles is a receiver that hangs. */
export type Answer = number | { location: string } | "break";

export interface Receiver {
  /** With its port, as `WEBHOOK_HOSTS` takes it. */
  host: string;
  url: string;
  received: Received[];
  /** By path. Any other path is answered 204. */
  answers: Map<string, (request: Received) => Answer | Promise<Answer>>;
}

/** An app on a free local port, for all the tests of a file. Await it at the top level. */
export async function startReceiver(): Promise<Receiver> {
  const [received, answers]: [Received[], Receiver["answers"]] = [[], new Map()];
  const server = createServer(async (incoming, response) => {
    // A server that is killed may leave a request half sent.
    const body = await text(incoming).catch(() => null);
    if (body === null) return;
    const request = { path: incoming.url ?? "", headers: incoming.headers, body };
    received.push(request);
    const answer = (await answers.get(request.path)?.(request)) ?? 204;
    if (answer === "break") response.destroy();
    else if (typeof answer === "number") response.writeHead(answer).end();
    else response.writeHead(307, answer).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => {
    server.close();
    server.closeAllConnections();
  });
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, url: `http://${host}`, received, answers };
}
