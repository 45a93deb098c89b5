import type { Page } from "playwright-core";
import { expect } from "vitest";

export const MARKUP = `<img src="x" onerror="document.title='run'"><b>bold</b>`;

/** The markup is on the page as its characters, and made no element. */
export async function expectMarkupAsText(page: Page): Promise<void> {
  await page.getByText(MARKUP).first().waitFor();
  expect(await page.locator("main img, main b").count()).toBe(0);
}
