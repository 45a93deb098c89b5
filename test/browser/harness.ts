import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import type { TestServer } from "../support/server.ts";

const DESKTOP = { width: 1360, height: 900 };
const PHONE = { width: 390, height: 844 };

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

function launch(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  if (!existsSync(executablePath)) {
    throw new Error(`There is no browser at ${executablePath}. Install Chromium, or set CHROMIUM to its path.`);
  }
  return chromium.launch({ executablePath });
}

/**
 * Opens the console at `path`, signed in if there is a key. The test fails if the page throws, breaks its
 * content security policy or asks another host for anything.
 */
export async function openConsole({ url }: Pick<TestServer, "url">, apiKey?: string, path = "/"): Promise<Page> {
  browser ??= launch();
  const context = await (await browser).newContext({ viewport: DESKTOP, reducedMotion: "reduce", locale: "en-US" });
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => new URL(request.url()).origin === url || faults.push(`Asked for ${request.url()}`));
  await page.exposeFunction("reportViolation", (directive: string) => faults.push(`Violated ${directive}`));
  await page.addInitScript(
    "addEventListener('securitypolicyviolation', (event) => reportViolation(event.effectiveDirective))",
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(apiKey ? `${url}/#key=${apiKey}` : `${url}/`);
  if (path !== "/") await page.goto(`${url}/#${path}`);
  return page;
}

/**
 * Checks that the page fits a phone's width. With SCREENSHOTS set to a folder, it also saves
 * NAME-light.png, NAME-dark.png and NAME-phone.png there.
 */
export async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS;
  const looks = [
    { look: "dark", colorScheme: "dark", viewport: DESKTOP },
    { look: "phone", colorScheme: "light", viewport: PHONE },
    { look: "light", colorScheme: "light", viewport: DESKTOP },
  ] as const;
  for (const { look, colorScheme, viewport } of looks) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await page.evaluate("scrollTo(0, 0)");
    if (folder) {
      mkdirSync(folder, { recursive: true });
      // Hiding the caret would take an inline style, which the policy forbids.
      await page.screenshot({ path: join(folder, `${name}-${look}.png`), fullPage: true, caret: "initial" });
    }
    const width = await page.evaluate("document.documentElement.scrollWidth");
    expect(width, `The width of ${name} (${look})`).toBeLessThanOrEqual(viewport.width);
  }
}

/** The message under the field that has this label. */
export function faultAt(within: Page | Locator, label: string): Promise<string | null> {
  return within.locator(`.field:has(> label:text-is("${label}")) > [role=alert]`).textContent();
}
