import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import type { BrowserContext, CDPSession, Locator, Page } from "playwright-core";

/** Matches the words anywhere in a text, whatever kind of space is between them. */
const loosely = (words: string) => new RegExp(words.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll(" ", "\\s+"));

/** One tab, used as a person would: by the words on the screen. */
export class Visitor {
  #devTools?: CDPSession;

  constructor(
    readonly context: BrowserContext,
    readonly page: Page,
    readonly origin: string,
  ) {}

  async newTab(): Promise<Visitor> {
    return new Visitor(this.context, await this.context.newPage(), this.origin);
  }

  async goTo(fragment: string): Promise<void> {
    await this.page.goto(`${this.origin}/#/${fragment}`);
  }

  /** A button or a link. */
  control(name: string, within: Page | Locator = this.page): Locator {
    return within.getByRole("button", { name, exact: true }).or(within.getByRole("link", { name, exact: true }));
  }

  card(title: string): Locator {
    return this.page.getByRole("article", { name: loosely(title) });
  }

  async press(name: string, within?: Locator): Promise<void> {
    await this.control(name, within).click();
  }

  async unfold(summary: string, within: Page | Locator = this.page): Promise<void> {
    await within.locator("summary", { hasText: summary }).click();
  }

  field(label: string, within: Page | Locator = this.page): Locator {
    return within
      .getByLabel(new RegExp(`^${loosely(label).source}\\s*(\\(op.*\\))?$`))
      .and(this.page.locator("input, select"))
      .filter({ visible: true });
  }

  async fill(values: Record<string, string>, within?: Locator): Promise<void> {
    for (const [label, value] of Object.entries(values)) await this.field(label, within).fill(value);
  }

  async sees(words: string, within: Page | Locator = this.page): Promise<void> {
    await within.getByText(loosely(words)).filter({ visible: true }).first().waitFor();
  }

  async download(button: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await download.path());
  }

  /** Gives this tab a phone's authenticator. With `hasPrf` off, it is one that cannot derive a key. */
  async addAuthenticator(features: { hasPrf?: boolean; hasHmacSecret?: boolean } = { hasPrf: true }): Promise<void> {
    this.#devTools = await this.context.newCDPSession(this.page);
    await this.#devTools.send("WebAuthn.enable");
    const options = { protocol: "ctap2", ctap2Version: "ctap2_1", transport: "internal", hasResidentKey: true, hasUserVerification: true, isUserVerified: true } as const;
    await this.#devTools.send("WebAuthn.addVirtualAuthenticator", { options: { ...options, ...features } });
  }

  /** Leaves only the authenticator, as a new device that shares the passkey would have. */
  async clearSiteData(): Promise<void> {
    await this.#devTools!.send("Storage.clearDataForOrigin", { origin: this.origin, storageTypes: "all" });
    await this.context.clearCookies();
    await this.page.reload();
  }

  /** Fails unless what is on the screen passes axe-core, and fits its width. */
  async checkPage(name: string): Promise<void> {
    await this.page.locator(".loading, [aria-disabled=true]").first().waitFor({ state: "detached" });
    if (process.env.DAUCUS_SCREENSHOTS) await this.page.screenshot({ path: join(process.env.DAUCUS_SCREENSHOTS, `${name}.png`), fullPage: true });
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes.map(({ html }) => html).join(", ")}`),
      [],
    );
    assert.equal(await this.page.evaluate("document.documentElement.scrollWidth - innerWidth"), 0, `${name} is too wide`);
  }
}
