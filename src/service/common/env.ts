/** The Worker's bindings. Model settings and their secrets come under names that the operator chooses. */
export interface Env {
  DB: D1Database;
  SESSIONS: DurableObjectNamespace;
  EVALUATIONS: DurableObjectNamespace;
  WEBHOOK_SENDERS: DurableObjectNamespace;
  WEBHOOK_HOSTS?: string;
  ADMIN_TOKEN?: string;
  CORS_ORIGINS?: string;
  [setting: string]: unknown;
}
