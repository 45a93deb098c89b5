import { z } from "zod";
import { jsonObjectSchema } from "../../lib/json.ts";
import { textSchema, timeSchema } from "../common/fields.ts";

export const SCOPES = ["run", "manage"] as const;
export type Scope = (typeof SCOPES)[number];

const labelSchema = textSchema(200).regex(/\S/, "The name is empty.");
const secretField = { api_key: z.string().meta({ description: "Shown once. Only its hash is kept." }) };

const quotaSchema = z.int().min(1).nullable();
const quotasSchema = z
  .strictObject({ requests_per_minute: quotaSchema, concurrent_runs: quotaSchema, daily_tokens: quotaSchema })
  .meta({ description: "Null is no limit." });
const retentionSchema = z
  .int()
  .min(1)
  .max(3_650)
  .nullable()
  .meta({ description: "A session is erased this long after its latest run. Null keeps it." });

export const tenantSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    suspended: z.boolean(),
    quotas: quotasSchema,
    retention_days: retentionSchema,
    created_at: timeSchema,
  })
  .meta({ id: "Tenant" });
export type Tenant = z.infer<typeof tenantSchema>;

export const newTenantSchema = tenantSchema.extend(secretField).meta({ id: "NewTenant" });
export type NewTenant = z.infer<typeof newTenantSchema>;

export const tenantRequestSchema = z.strictObject({ name: labelSchema });

export const tenantPatchSchema = z.strictObject({
  name: labelSchema.optional(),
  suspended: z.boolean().optional(),
  quotas: quotasSchema.partial().nullish().meta({ description: "One that is left out stays. Null lifts one, or all." }),
  retention_days: retentionSchema.optional(),
});
export type TenantPatch = z.infer<typeof tenantPatchSchema>;

export const apiKeySchema = z
  .object({
    id: z.string(),
    name: z.string().nullable(),
    scopes: z.array(z.enum(SCOPES)),
    hint: z.string().meta({ description: "The key's last four characters." }),
    created_at: timeSchema,
  })
  .meta({ id: "ApiKey" });
export type ApiKey = z.infer<typeof apiKeySchema>;

export const newApiKeySchema = apiKeySchema.extend(secretField).meta({ id: "NewApiKey" });
export type NewApiKey = z.infer<typeof newApiKeySchema>;

export const keyRequestSchema = z.strictObject({
  scopes: z.array(z.enum(SCOPES)).min(1),
  name: labelSchema.optional(),
});
export type KeyRequest = z.infer<typeof keyRequestSchema>;

export const auditEntrySchema = z
  .object({
    id: z.string(),
    actor: z.string().meta({ description: "A key's id, `admin`, or `system`." }),
    action: z.string(),
    target: z.string(),
    details: jsonObjectSchema,
    created_at: timeSchema,
  })
  .meta({ id: "AuditEntry" });
export type AuditEntry = z.infer<typeof auditEntrySchema>;

export const usageDaySchema = z
  .object({
    day: z.iso.date().meta({ description: "In UTC. A run counts on the day that it ends." }),
    runs: z.int(),
    calls: z.int(),
    input_tokens: z.int(),
    output_tokens: z.int(),
    cost_usd: z.number().nullable().meta({ description: "Of the runs whose models have prices." }),
  })
  .meta({ id: "UsageDay" });
export type UsageDay = z.infer<typeof usageDaySchema>;
