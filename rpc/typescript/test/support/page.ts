// Reading the page at /verify in a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type axeCore from "axe-core";
import type { Page } from "playwright-core";

declare const axe: typeof axeCore;

export const PAGE = resolve("../../explorer/src/verify.html");
export const PHONE = { width: 360, height: 740 };

/** The verdict, once it holds these words. */
export async function verdictWith(page: Page, words: string | RegExp): Promise<string> {
  await page.locator("#result:has(#verdict)", { hasText: words }).waitFor({ timeout: 20_000 });
  return page.locator("#result").innerText();
}

export async function assertUsable(page: Page): Promise<void> {
  await page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
  const { violations } = await page.evaluate(() => axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => [id, nodes[0]?.html]), []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
}

/** A list that gathers each uncaught error, and each thing that a content security policy blocks. */
export function errorsOf(page: Page): string[] {
  const errors: string[] = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return errors;
}
