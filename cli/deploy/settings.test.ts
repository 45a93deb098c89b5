import { expect, test } from "vitest";
import { workerSettings } from "./settings.ts";

const at = (host) => ({ MODEL_BASE_URL: `http://${host}/v1`, MODEL_NAME: "m" });

test.each(["127.0.0.1:11434", "203.0.113.7", "[::1]", "2130706433"])("%s is refused as an IP address", (host) => {
  expect(() => workerSettings(at(host))).toThrow(/bare IP address.*MODEL_BASE_URL/);
});

test.each(["localhost", "LOCALHOST.", "a.localhost", "ollama:11434", "mac.local", "host.docker.internal"])(
  "%s is refused as a private name",
  (host) => expect(() => workerSettings(at(host))).toThrow(/your own machine or network/),
);

test.each(["localhost.example.com", "local.example.com:8443"])("%s is accepted", (host) => {
  expect(workerSettings({ ...at(host), HOME: "/home/me" })).toEqual(at(host));
});

test("every model of a list must be in reach", () => {
  const models = ["a.example.com", "localhost"].map((model) => ({ model, base_url: `http://${model}` }));
  expect(() => workerSettings({ MODELS: JSON.stringify(models) })).toThrow("MODELS[1].base_url");
});

test("no model, or half of one, is refused", () => {
  expect(() => workerSettings({ LOCAL_MODEL: "some/model" })).toThrow(/No model is configured/);
  expect(() => workerSettings({ MODEL_NAME: "m" })).toThrow(/MODEL_BASE_URL must be given/);
});

test("the settings for traces are sent only with a collector that is in reach", () => {
  const model = at("models.example.com");
  const traced = (endpoint) => ({ ...model, OTEL_SERVICE_NAME: "answers", OTEL_EXPORTER_OTLP_ENDPOINT: endpoint });
  expect(workerSettings(traced("https://otlp.example.com"))).toEqual(traced("https://otlp.example.com"));
  expect(workerSettings({ ...model, OTEL_SERVICE_NAME: "answers" })).toEqual(model);
  expect(() => workerSettings(traced("http://collector:4318"))).toThrow(/cannot reach the collector/);
  expect(() => workerSettings(traced("otlp.example.com"))).toThrow("OTEL_EXPORTER_OTLP_ENDPOINT must be an http");
});
