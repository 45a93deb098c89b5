export interface Finding {
  /** Null for the configuration as a whole. */
  model: string | null;
  check: string;
  status: "ok" | "warning" | "failed";
  /** Of a failure, it names the setting to look at. */
  message: string;
}

export type Result = Pick<Finding, "status" | "message">;
