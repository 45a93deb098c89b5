import { readTraceSettings, TRACE_SETTINGS, TraceConfigError } from "../../src/service/traces/settings.ts";
import type { Settings } from "../settings.ts";
import { UserError } from "../user-error.ts";

/** The Worker's settings for traces. A bad one is refused here, because the Worker would only log it. */
export function traceVars(settings: Settings): Settings {
  try {
    if (!readTraceSettings(settings)) return {};
  } catch (error) {
    throw error instanceof TraceConfigError ? new UserError(error.message) : error;
  }
  return Object.fromEntries(Object.entries(settings).filter(([name]) => TRACE_SETTINGS.includes(name)));
}
