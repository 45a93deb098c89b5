import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { addressAmong, waitForHealth } from "./health.ts";

test("the address is picked from among wrangler's targets", () => {
  const others = ["schedule: * * * * *", "https://example.com/api/*"];
  expect(addressAmong([...others, "https://cairn.me.workers.dev"])).toBe("https://cairn.me.workers.dev");
  expect(addressAmong([...others, "cairn.example.com (custom domain)"])).toBe("https://cairn.example.com");
  expect(() => addressAmong(others)).toThrow(/no address/);
});

test("it waits through pages that are not Cairn's, and gives up with the server's reason", async () => {
  const answers = [
    [503, '{"error": {"code": "unavailable", "message": "No model."}}'],
    [200, "<html>"],
    [200, '{"status": "ok"}'],
  ];
  const server = createServer((_, response) => {
    const [status, body] = answers.shift();
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  await expect(waitForHealth(url, 0)).rejects.toThrow(/not ready after 0 s. No model/);
  await waitForHealth(url, 30);
  expect(answers).toEqual([]);
});
