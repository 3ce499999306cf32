import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { assertUsable, errorsOf, PAGE, PHONE, verdictWith } from "../support/page.js";
import type { End, Pair } from "./pair.js";

export async function thePage({ home, far }: Pair, browser: Browser): Promise<void> {
  const page = await browser.newPage({ viewport: PHONE });
  const errors = errorsOf(page);
  await page.goto(pathToFileURL(PAGE).href);

  async function verdictOn(end: End, name: string): Promise<string> {
    await page.setInputFiles("#genesis", end.path("net/genesis.json"));
    await page.locator("#trust", { hasText: end.genesis.chain }).waitFor();
    await page.setInputFiles("#proof", end.path(name));
    const verdict = await verdictWith(page, `proof in ${name}`);
    for (const { genesis } of [home, far]) assert.ok(verdict.includes(`Chain ${genesis.chain}`), verdict);
    assert.match(verdict, /This trusts two networks.*Block \d+, of .*It was \d+ \w+ old/s);
    return verdict;
  }

  const confirmed = await verdictOn(far, "confirmed.json");
  assert.match(confirmed, /and in good standing.*has retired them as its retirement 2/s);
  assert.match(confirmed, /Serials 250001 to 1000000 at home.*1,000 kg of Wood.*ticket T-1.*Serials 1 to 250000 at home.*ticket T-2/s);
  assert.doesNotMatch(confirmed, /Serials 1 to 750000/);
  await assertUsable(page);

  assert.match(await verdictOn(far, "pending.json"), /not in good standing.*has yet to confirm it.*Serials not yet given at home/s);
  assert.match(await verdictOn(far, "frozen.json"), /Link BRAZIL is frozen.*An inquiry/s);
  assert.match(await verdictOn(far, "mirror.json"), /A mirror for 0.75\st.*ticket T-1/s);
  assert.match(await verdictOn(home, "home.json"), /and in good standing.*only gives serials to retirement 1 of.*One on the other network/s);
  assert.deepEqual(errors, []);
}
