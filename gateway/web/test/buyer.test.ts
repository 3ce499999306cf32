import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { Json } from "daucus-client";
import { skip } from "./support/programs";
import { apply, approve, HOSTILE, order, saveCode, shownCode } from "./support/steps";
import type { Visitor } from "./support/visitor";
import { World } from "./support/world";

/** Presses Tab until the focus is on a control with these words, and then types. */
async function tabTo({ page }: Visitor, words: string, ...keys: string[]): Promise<void> {
  await page.getByText(words).filter({ visible: true }).first().waitFor();
  const focused = "(document.activeElement.labels?.[0] ?? document.activeElement).closest('a, button, label, summary')?.innerText.trim()";
  for (let presses = 0; (await page.evaluate(focused)) !== words; presses++) {
    assert.ok(presses < 40, `Tab never reaches "${words}"`);
    await page.keyboard.press("Tab");
  }
  for (const key of keys) await (key === "Enter" ? page.keyboard.press(key) : page.keyboard.type(key));
}

describe("a buyer", { skip }, () => {
  const world = new World(async (network) => {
    await network.stock(["T-1", "T-2", "T-3"]);
    await network.run("massid audit --all --methodology bold-carbon --attest --from verifier");
    await network.run("certificate issue --all --methodology bold-carbon --from operator");
  });
  const lastRetirement = async () => (await world.network.run<Json.Retirement[]>("retirements")).sort((a, b) => b.id - a.id)[0]!;

  test("goes from the store, through an application and a deposit, to a certificate that verifies", async () => {
    const { network } = world;
    const buyer = await world.visitor({ width: 1280 });
    await buyer.goTo("");
    for (const words of ["Test network.", "Brazil (DF)", "bold-recycling", "Wood and Wood Products", "Available: 15 tonnes recycled"]) await buyer.sees(words);
    await buyer.checkPage("store");

    await buyer.press("Buy C-BIOW");
    await buyer.field("Sum to spend").check();
    await buyer.fill({ "Amount in USDC": "125", Beneficiary: "Padaria São João" });
    await buyer.sees("2.5 t for 125.00 USDC");
    await buyer.unfold("More for the certificate");
    await buyer.fill({ "Tax number or LEI": "11.222.333/0001-81", "Year of consumption": "2025" });
    await buyer.checkPage("buy");
    await buyer.press("Review");

    await buyer.press("Create an account");
    await saveCode(buyer);
    await apply(buyer, "Example Bakery");
    await approve(await world.signedInAs("registrar", "registrar"), "Example Bakery");
    await buyer.sees("Add 125.00 USDC to go on");
    await buyer.checkPage("checkout-short");

    const treasurer = await world.signedInAs("treasurer", "treasurer");
    await treasurer.fill({ "Line of the bank statement": `PIX RECEBIDO ${await shownCode(buyer)} 200,00` });
    await treasurer.press("Find the payer");
    await treasurer.fill({ "Amount in USDC": "200", "The bank's id of the payment": "wire-1" });
    await treasurer.checkPage("deposit");
    await treasurer.press("Review");
    await treasurer.press("Credit 200.00 USDC");
    await treasurer.sees("Credited 200.00 USDC.");

    await buyer.press("Check my balance");
    for (const words of ["Who gets paid", "Hauler", "What becomes public"]) await buyer.sees(words);
    await buyer.control("Pay 125.00 USDC and retire").waitFor();
    await buyer.checkPage("checkout");
    await buyer.press("Pay 125.00 USDC and retire");
    await buyer.sees("Retired for Padaria São João");
    await buyer.checkPage("certificate");

    const pdf = network.write("certificate.pdf", await buyer.download("Download the PDF"));
    await network.run(`proof verify ${pdf} --genesis net/genesis.json`);
    const { account, amount, dedication } = await lastRetirement();
    assert.deepEqual([amount, dedication.identifier, dedication.period?.until], ["2.500000", "11.222.333/0001-81", "2026-01-01T00:00:00.000Z"]);
    assert.equal(await network.balance(account), "75.000000");
  });

  test("keeps credits, and then retires, transfers and resells them", async () => {
    const { network } = world;
    const buyer = await world.signedInAs("buyer", "store/1");
    await buyer.field("Keep for later").check();
    await buyer.fill({ "Amount in tonnes": "4" });
    await buyer.press("Review");
    await buyer.sees("Who gets paid");
    await buyer.checkPage("checkout-phone");
    await buyer.press("Pay 200.00 USDC");
    await buyer.sees("4 t to use");

    await buyer.press("Retire");
    await buyer.fill({ "Amount in tonnes": "5", Beneficiary: HOSTILE });
    await buyer.press("Review");
    await buyer.sees("This needs 5 C-BIOW, and only 4 C-BIOW is available.");
    await buyer.fill({ "Amount in tonnes": "0,5" });
    await buyer.press("Review");
    await buyer.press("Retire 0.5 t");
    await buyer.sees(`Retired for ${HOSTILE}`);
    await buyer.checkPage("certificate-phone");

    await buyer.press("Portfolio");
    await buyer.press("Transfer");
    const receiver = await network.addressOf("buyer2");
    await buyer.fill({ "Amount in tonnes": "1", "Receiver's address": receiver.slice(0, -1) });
    await buyer.press("Review");
    await buyer.sees("That is not a Daucus address.");
    await buyer.checkPage("transfer");
    await buyer.fill({ "Receiver's address": receiver });
    await buyer.press("Review");
    await buyer.press("Transfer 1 t");
    await buyer.sees("2.5 t to use");
    assert.equal(await network.balance("buyer2", "C-BIOW"), "1.000000");

    await buyer.press("Resell");
    await buyer.fill({ "Amount in tonnes": "2", "Price a tonne": "1,500" });
    await buyer.press("Review");
    await buyer.sees("That could be read in two ways.");
    await buyer.fill({ "Price a tonne": "60" });
    await buyer.press("Review");
    await buyer.press("Resell 2 t");
    await buyer.sees("On sale");
    await buyer.sees(HOSTILE);
    await buyer.checkPage("portfolio-phone");
    await buyer.page.setViewportSize({ width: 1280, height: 800 });
    await buyer.checkPage("portfolio");

    const other = await world.signedInAs("buyer2", "store");
    await other.sees("Resale");
    await other.checkPage("store-phone");
    await other.goTo("store/3");
    await order(other, "0.5", "Example Hotel");
    await other.sees("Seller");
    await other.press("Pay 30.00 USDC and retire");
    await other.sees("Retired for Example Hotel");

    await buyer.press("Close the offer");
    await buyer.sees("2 t to use");
    assert.equal(await network.balance("buyer"), "999830.000000");
  });

  test("can do it all by keyboard", async () => {
    const buyer = await world.visitor();
    await buyer.goTo("store");
    await tabTo(buyer, "Try as…", "Enter");
    await tabTo(buyer, "buyer2", "Enter");
    await tabTo(buyer, "Funds", "Enter");
    await tabTo(buyer, "Get test money", "Enter");
    await buyer.sees("Your balance is");
    await buyer.checkPage("funds");
    await tabTo(buyer, "Store", "Enter");
    await tabTo(buyer, "Buy C-BIOW", "Enter");
    await tabTo(buyer, "Amount in tonnes", "0.1", "Enter");
    // The focus goes to the field that was left empty.
    await buyer.page.locator("[name=beneficiary]:focus").waitFor();
    await buyer.page.keyboard.type("Example School\n");
    await buyer.page.locator("h2:focus", { hasText: "Check before you sign" }).waitFor();
    await tabTo(buyer, "Pay 5.00\u00a0USDC and retire", "Enter");
    await Promise.all([buyer.page.waitForEvent("download"), tabTo(buyer, "Download the PDF", "Enter")]);
    assert.equal((await lastRetirement()).dedication.beneficiary, "Example School");
  });

  test("reads figures in Portuguese, and is told when there is not enough", async () => {
    const buyer = await world.visitor();
    await buyer.goTo("store/1");
    await buyer.press("Português");
    await buyer.fill({ "Quantidade em toneladas": "1.234,5" });
    await buyer.sees("A oferta não tem essa quantidade.");
    await buyer.fill({ "Quantidade em toneladas": "1,25" });
    await buyer.sees("1,25 t por 62,50 USDC");
    await buyer.checkPage("buy-portuguese");
    await buyer.goTo("nowhere");
    await buyer.page.reload();
    await buyer.sees("Página não encontrada");
    assert.equal(await buyer.page.getAttribute("html", "lang"), "pt-BR");
  });

  test("is shown a changed price, and is not charged it", async () => {
    const { network } = world;
    const buyer = await world.signedInAs("buyer", "store/1");
    await order(buyer, "1", "Example Cafe");
    await network.run("offer close 1 --from operator");
    await network.run("offer open C-BIOW --price 70 --from operator");
    const before = await network.balance("buyer");

    await buyer.press("Pay 50.00 USDC and retire");
    await buyer.sees("The offer at 50.00 USDC a tonne has closed, and nothing was charged. The price is now 70.00 USDC.");
    assert.equal(await network.balance("buyer"), before);
    await buyer.press("Review");
    await buyer.press("Pay 70.00 USDC and retire");
    await buyer.sees("Retired for Example Cafe");
  });
});
