import { setTimeout as sleep } from "node:timers/promises";
import { CairnClient } from "../../client/index.ts";
import { reasonOf } from "../reason-of.ts";
import { UserError } from "../user-error.ts";

const POLL_MS = 1000;
const REQUEST_MS = 10_000;

/** Of the targets that wrangler reports, the address on workers.dev, or else a custom domain. */
export function addressAmong(targets: string[]): string {
  const domain = targets.map((target) => /^(\S+) \(custom domain/.exec(target)?.[1]).find(Boolean);
  const url = targets.find((target) => /^https?:\/\/[^\s/*]+$/.test(target)) ?? (domain && `https://${domain}`);
  if (url) return url;
  throw new UserError("wrangler reported no address for the Worker. Give it workers_dev or a custom domain.");
}

/** A new address takes a while to be known everywhere. */
export async function waitForHealth(url: string, seconds: number): Promise<void> {
  const client = new CairnClient({ url, apiKey: "none" });
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    try {
      await client.health(AbortSignal.timeout(REQUEST_MS));
      return;
    } catch (error) {
      if (Date.now() >= deadline) {
        throw new UserError(
          `The Worker is deployed, but ${url}/health was not ready after ${seconds} s. ${reasonOf(error)}\n` +
            "Deploy again to go on from here.",
        );
      }
    }
    await sleep(POLL_MS);
  }
}
