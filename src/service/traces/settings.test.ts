import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readTraceSettings } from "./settings.ts";

const ENDPOINT = "OTEL_EXPORTER_OTLP_ENDPOINT";
const HEADERS = "OTEL_EXPORTER_OTLP_HEADERS";
const CONTENT = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT";
const read = (more: object) => readTraceSettings({ [ENDPOINT]: "https://otlp.example.com", ...more });

test("there is no default collector", () => {
  expect([readTraceSettings({ [HEADERS]: "a=b" }), read({ [ENDPOINT]: " " })]).toEqual([null, null]);
});

test.each([
  ["https://otlp.example.com", "https://otlp.example.com/v1/traces"],
  ["https://example.com/api/public/otel/", "https://example.com/api/public/otel/v1/traces"],
  ["http://collector:4318/v1/traces?team=a", "http://collector:4318/v1/traces?team=a"],
])("%s is sent to at %s", (endpoint, url) => {
  expect(read({ [ENDPOINT]: endpoint })).toEqual({
    url,
    headers: {},
    resource: { "service.name": "cairn" },
    withContent: false,
  });
});

test("reads the settings as OpenTelemetry writes them", () => {
  const resource = { OTEL_RESOURCE_ATTRIBUTES: "service.name=a,region=eu" };
  expect(read({ [HEADERS]: "Authorization=Basic cGs6c2s=, x-team=a%2Cb,", ...resource })).toMatchObject({
    headers: { Authorization: "Basic cGs6c2s=", "x-team": "a,b" },
    resource: { "service.name": "a", region: "eu" },
  });
  expect(read({ ...resource, OTEL_SERVICE_NAME: "b" })?.resource["service.name"]).toBe("b");
  const captures = [true, "TRUE", "SPAN_ONLY", "false", "EVENT_ONLY"].map((flag) => read({ [CONTENT]: flag }));
  expect(captures.map((each) => each?.withContent)).toEqual([true, true, true, false, false]);
});

test.each([
  [ENDPOINT, "collector:4317"],
  [ENDPOINT, "https://user:secret@otlp.example.com"],
  [HEADERS, "Authorization: Bearer secret"],
  [HEADERS, "a=b;secret"],
  [HEADERS, "a=secret%"],
  [HEADERS, "a=secret%0Ab"],
  [HEADERS, "a b=secret"],
  [CONTENT, "secret"],
])("refuses %s=%s by its name alone", (name, value) => {
  expect(() => read({ [name]: value })).toThrow(new RegExp(`^${name} (?!.*secret)`));
});

test("any header value comes back whole once it is percent-encoded", async () => {
  const values = fc.stringMatching(/^[!-~][ -~]{0,30}$/);
  await fc.assert(
    fc.asyncProperty(values, values, async (first, second) => {
      const given = `a=${encodeURIComponent(first)},b=${encodeURIComponent(second)}`;
      expect(read({ [HEADERS]: given })?.headers).toEqual({ a: first, b: second });
    }),
    { seed: 1 },
  );
});
