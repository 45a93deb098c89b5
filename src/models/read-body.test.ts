import * as fc from "fast-check";
import { expect, test } from "vitest";
import { eventStream } from "../../test/support/model-server.ts";
import { findError } from "./provider-error.ts";
import { readBody } from "./read-body.ts";

test("a stream may have comments and CRLF, and lack its last blank line", () => {
  expect(readBody(': waiting\r\n\r\ndata: {"a":1}\r\n\r\ndata: [DONE]')).toEqual({ messages: [{ a: 1 }], open: false });
});

test("a stream cut anywhere before its end is open or unreadable", async () => {
  const holds = fc.property(fc.array(fc.string(), { minLength: 1 }), fc.nat(), (texts, at) => {
    const stream = String(eventStream([...texts.map((text) => ({ text })), "[DONE]"]).body).trimEnd();
    expect(readBody(stream)).toEqual({ messages: texts.map((text) => ({ text })), open: false });
    const { open, messages } = readBody(stream.slice(0, at % stream.length));
    expect(open || messages.includes(undefined)).toBe(true);
  });
  await fc.assert(holds, { seed: 1 });
});

test("any body under an error's status is read as an error", async () => {
  const fields = fc.dictionary(fc.constantFrom("message", "code", "details", "detail", "errors"), fc.jsonValue());
  const json = fc.oneof(fc.jsonValue(), fields, fc.record({ error: fields })).map((value) => JSON.stringify(value));
  const holds = fc.property(fc.oneof(fc.string(), json), (body) => {
    const error = findError({ status: 400, headers: new Headers(), body }, readBody(body).messages);
    expect(error).toMatchObject({ status: 400, message: expect.any(String) });
  });
  await fc.assert(holds, { seed: 1, numRuns: 300 });
});
