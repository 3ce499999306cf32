import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, resolve } from "node:path";
import type { TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, Locator } from "playwright-core";
import { assertUsable, errorsOf, PAGE, PHONE, verdictWith } from "../support/page.js";
import { withAttachment } from "../support/pdf.js";
import { listen } from "../support/server.js";
import { BENEFICIARY, type Story } from "./story.js";

const GOLDEN = resolve("../../tests/golden/1");

/** What each proof's verdict must say. */
const WORDS: Record<string, RegExp> = {
  "batch.json": /in good standing.*A batch of 1,000 kg of Wood.*passed on.*ticket T-1/s,
  "certificate.json": /was issued as certificate 2 .*does not prove who/s,
  "confirmed.json": /and in good standing.*Retired at the source, as serials 1000 to 1009/s,
  "covered.json": /and in good standing.*1\st of this retirement came from certificate 1, which is revoked.*cancelled 0.5\st of certificate 2 and 0.5\st of certificate 3.*covers it in full/s,
  "failed.json": /not in good standing.*No credits had been issued.*failed its audit/s,
  "partly-covered.json": /not in good standing.*Retired\s1.5\st\sRevoked since\s1\st\sReplaced\s0.25\st\sNot replaced\s0.75\st.*leaves 0.75\st uncovered/s,
  "pending.json": /not in good standing.*has yet to retire.*Example landfill gas project.*Pending at the source/s,
  "purchase.json": /bought for 75 USDC.*not a retirement/s,
  "rejected.json": /not in good standing.*The manifest is missing/s,
  "reserves.json": /committed to holding 1\st of X-VCU/s,
  "revoked.json": /not in good standing.*Certificate 1 is revoked: Forged ticket.*Nothing has replaced it/s,
  "shares.json": /holding 0.5 shares of P-VCU.*shares of a pool, and not credits. The pool’s 3 shares had 3\st of X-VCU behind them\..*One X-VCU is/s,
  "short-shares.json": /not credits. The pool’s 0.8 shares had 0\st of C-BIOW behind them, so each redeemed less than a tonne/,
  "withdrawn.json": /not in good standing.*The kiln has closed.*Example Biochar/s,
};

/** The page as it was last generated, which the program holds only once it is built again. */
export async function thePage(t: TestContext, story: Story, browser: Browser): Promise<void> {
  const files: Record<string, string> = { "/verify": PAGE, "/genesis.json": story.path("net/genesis.json") };
  const asked: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    const file = files[url];
    response.writeHead(file ? 200 : 404, { "content-type": file === PAGE ? "text/html" : "application/json" }).end(file && readFileSync(file));
  });
  const url = `${await listen(t, server)}/verify`;
  const page = await browser.newPage({ viewport: PHONE });
  const errors = errorsOf(page);
  const choose = (path: string) => page.setInputFiles("#proof", path);
  const pdf = story.path("proofs/good.pdf");

  await t.test("a buyer chooses a PDF by keyboard, and reads who retired what", async () => {
    await page.goto(url);
    await page.locator("#trust", { hasText: story.genesis.chain }).waitFor();
    await assertUsable(page);
    const chooser = page.waitForEvent("filechooser");
    for (const key of ["Tab", "Tab", "Space"]) await page.keyboard.press(key);
    await (await chooser).setFiles(pdf);
    const verdict = await verdictWith(page, "Authentic, and in good standing");
    assert.ok(verdict.includes(`1.5\u00a0t of C-BIOW was retired for ${BENEFICIARY}`), verdict);
    assert.match(verdict, /Compare this with what is printed.*genesis from this node.*ticket T-1.*0.5\st from certificate 2.*ticket T-2/s);
    assert.equal(await page.locator("#result img").count(), 0);
    assert.equal(await page.evaluate(() => document.activeElement?.id), "verdict");
    await assertUsable(page);
  });

  await t.test("every kind of proof is put in words", async () => {
    for (const name of readdirSync(story.path("proofs"))) {
      await choose(story.path(`proofs/${name}`));
      assert.match(await verdictWith(page, `proof in ${name}`), WORDS[name] ?? /^Authentic/, name);
      if (name === "partly-covered.json" || name === "pending.json") await assertUsable(page);
    }
  });

  await t.test("a file can be dropped", async () => {
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([`\uFEFF${text}`], "dropped.json"));
      return transfer;
    }, story.read("proofs/good.json"));
    await page.dispatchEvent(".drop", "drop", { dataTransfer });
    assert.match(await verdictWith(page, "dropped.json"), /in good standing/);
  });

  await t.test("a bad file gets its reason, and none of its claims", async () => {
    const good = JSON.parse(story.read("proofs/good.json"));
    const cases: [name: string, contents: string | Uint8Array, reason: RegExp][] = [
      ["altered.json", story.read("proofs/good.json").replace("Padaria", "Impostor"), /has been altered.*Record 1 of the file/s],
      ["unsigned.json", JSON.stringify({ ...good, commit: { ...good.commit, signatures: [] } }), /lacks the signatures.*too few/s],
      ["partial.json", JSON.stringify({ ...good, records: good.records.slice(0, 1) }), /leaves out a record/],
      ["two.pdf", withAttachment(readFileSync(pdf), story.read("proofs/revoked.json")), /several proofs that differ/],
      ["scan.pdf", "%PDF-1.7\n", /No proof was found.*no proof attached/s],
      ["huge.json", new Uint8Array(64 * 2 ** 20 + 1), /over the limit of 64 MiB/],
    ];
    for (const [name, contents, reason] of cases) {
      await choose(story.write(name, contents));
      assert.doesNotMatch(await verdictWith(page, reason), /Authentic|Padaria|Impostor/);
    }
    await choose(`${GOLDEN}/proof.json`);
    await verdictWith(page, /Not valid on this chain.*never from whoever sent.*is from chain/s);
    await assertUsable(page);
  });

  await t.test("the user's genesis takes the place of the node's, even if it is unreadable", async () => {
    await page.setInputFiles("#genesis", `${GOLDEN}/genesis.json`);
    await verdictWith(page, /Authentic.*your file genesis.json/s);
    await choose(pdf);
    await page.setInputFiles("#genesis", `${GOLDEN}/proof.json`);
    await verdictWith(page, /Not checked.*genesis file cannot be read/s);
    await page.getByRole("button", { name: "Use this node’s again" }).click();
    await verdictWith(page, /Authentic.*this node/s);
    assert.deepEqual(asked, ["/verify", "/genesis.json"]);
    assert.deepEqual(errors, []);
  });

  await t.test("it says so if the node has no genesis, or scripts are off", async () => {
    delete files["/genesis.json"];
    await page.goto(url);
    await page.locator("#trust", { hasText: /could not be loaded.*404/ }).waitFor();
    const scriptless = await browser.newPage({ javaScriptEnabled: false });
    await scriptless.goto(url);
    assert.match(await scriptless.locator("main").innerText(), /^This page .* needs JavaScript[^\n]*$/);
  });
}

/** The page as the node itself serves it, under the node's content security policy. */
export async function fromTheNode(story: Story, browser: Browser): Promise<void> {
  const page = await browser.newPage({ viewport: PHONE });
  const errors = errorsOf(page);
  async function save(link: Locator): Promise<string> {
    const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
    const path = story.path(`saved/${download.suggestedFilename()}`);
    await download.saveAs(path);
    return path;
  }

  await page.goto(`${story.url}/retirement/1`);
  const pdf = await save(page.locator('a[href$="/certificate.pdf"]').first());
  const proof = await save(page.locator('a[href$="/proof.json"]').first());
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(`${story.url}/verify`);
  assert.deepEqual(errors, []);
  for (const file of [pdf, proof]) {
    await page.setInputFiles("#proof", file);
    assert.match(await verdictWith(page, `proof in ${basename(file)}`), /and in good standing.*this node.*covers it in full/s);
  }
  await assertUsable(page);
  assert.deepEqual(asked, [`${story.url}/verify`, `${story.url}/genesis.json`]);

  const saved = await save(page.getByRole("link", { name: "Save this page" }));
  const genesis = await save(page.getByRole("link", { name: "Save the genesis" }));
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(saved).href);
  await page.setInputFiles("#proof", pdf);
  await verdictWith(page, /Not checked.*No genesis file is chosen/s);
  await page.setInputFiles("#genesis", genesis);
  await verdictWith(page, /and in good standing.*your file genesis.json/s);
  await assertUsable(page);
  assert.equal(await page.getByRole("link").count(), 0);
  assert.deepEqual(errors, []);
}
