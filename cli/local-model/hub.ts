import { z } from "zod";
import { reasonOf } from "../reason-of.ts";
import { UserError } from "../user-error.ts";
import { HubRefusal } from "./errors.ts";

export interface Hub {
  endpoint: string;
  token?: string;
}

const listingSchema = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    size: z.number().default(0),
    /** Git's SHA-1 of the file, or of its pointer where `lfs` holds the SHA-256 of the content. */
    oid: z.string(),
    lfs: z.object({ oid: z.string() }).nullish(),
  }),
);

export type HubFile = z.infer<typeof listingSchema>[number];

const REFUSALS: Record<number, string> = {
  401: "check its name, and HF_TOKEN if it is private or gated",
  403: "it is gated, or blocked on this network",
  404: "it does not exist there",
};

export function hubFrom(env: NodeJS.ProcessEnv): Hub {
  const endpoint = (env.HF_ENDPOINT?.trim() || "https://huggingface.co").replace(/\/+$/, "");
  if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint)) {
    throw new UserError(`HF_ENDPOINT is "${endpoint}", which is no http or https address.`);
  }
  const token = env.HF_TOKEN?.trim() || undefined;
  // Checked here because the error of `fetch` would print the token.
  if (token && !/^[!-~]+$/.test(token)) throw new UserError("HF_TOKEN holds a character that no token has.");
  return { endpoint, token };
}

interface HubRequest {
  repository: string;
  path: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** One GET. `fetch` drops the token when a redirect leaves the hub. */
export async function askHub(hub: Hub, { repository, path, headers, signal }: HubRequest): Promise<Response> {
  const authorization = hub.token && { authorization: `Bearer ${hub.token}` };
  const response = await fetch(`${hub.endpoint}/${path}`, { headers: { ...authorization, ...headers }, signal });
  if (response.ok) return response;
  await response.body?.cancel();
  const { status } = response;
  const hint = REFUSALS[status];
  if (hint) throw new HubRefusal(`${hub.endpoint} answered ${status} for ${repository}: ${hint}.`, status);
  throw new Error(`it answered ${status}`);
}

/** The files at the top of a repository's main branch. */
export async function listFiles(hub: Hub, repository: string, signal?: AbortSignal): Promise<HubFile[]> {
  try {
    const response = await askHub(hub, { repository, path: `api/models/${repository}/tree/main`, signal });
    const listing = listingSchema.safeParse(await response.json().catch(() => undefined));
    if (!listing.success) throw new Error("its answer is no list of files");
    return listing.data.filter((entry) => entry.type === "file");
  } catch (error) {
    if (error instanceof HubRefusal) throw error;
    throw new UserError(`Could not list ${repository} at ${hub.endpoint}: ${reasonOf(error)}.`);
  }
}
