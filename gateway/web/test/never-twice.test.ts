import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { Json } from "daucus-client";
import { skip } from "./support/programs";
import { lose, order, tamper } from "./support/steps";
import type { Visitor } from "./support/visitor";
import { World } from "./support/world";

const PAY = "Pay 5.00 USDC and retire";

describe("an order is carried out once", { skip }, () => {
  const world = new World((network) => network.stock(["T-1"]));

  async function reviewing(beneficiary: string): Promise<Visitor> {
    const buyer = await world.signedInAs("buyer", "store/1");
    await order(buyer, "0.1", beneficiary);
    return buyer;
  }

  async function timesRetired(beneficiary: string): Promise<number> {
    const retirements = await world.network.run<Json.Retirement[]>("retirements");
    return retirements.filter(({ dedication }) => dedication.beneficiary === beneficiary).length;
  }

  test("after a double click, and again only if it is ordered again", async () => {
    const buyer = await reviewing("Double click");
    await buyer.control(PAY).dblclick();
    await buyer.sees("Retired for Double click");
    await buyer.page.reload();
    await buyer.sees("Retired for Double click");
    assert.equal(await timesRetired("Double click"), 1);

    await buyer.goTo("store/1");
    await order(buyer, "0.1", "Double click");
    await buyer.press(PAY);
    await buyer.sees("Retired for Double click");
    assert.equal(await timesRetired("Double click"), 2);
  });

  test("when other tabs show it, or another order", async () => {
    const first = await reviewing("Tabs");
    const [second, late, different] = [await first.newTab(), await first.newTab(), await first.newTab()];
    for (const tab of [second, late, different]) {
      await tab.goTo("store/1");
      await order(tab, "0.1", tab === different ? "Another" : "Tabs");
    }
    await Promise.all([first.press(PAY), second.press(PAY)]);
    await first.sees("Retired for Tabs");
    await second.sees("Retired for Tabs");
    await late.press(PAY);
    await late.sees("Retired for Tabs");
    await different.press(PAY);
    await different.sees("Another order of yours went through");
    assert.deepEqual([await timesRetired("Tabs"), await timesRetired("Another")], [1, 0]);
  });

  for (const what of ["requests", "replies"] as const) {
    test(`when ${what} are lost and the page is reloaded`, async () => {
      const beneficiary = `Reload without ${what}`;
      const buyer = await reviewing(beneficiary);
      const mend = await lose(buyer, what);
      await Promise.all([buyer.page.waitForEvent("requestfailed"), buyer.press(PAY)]);
      // Leaving the page ends its tries. Closing the tab would let one that is under way go through.
      await buyer.page.goto("about:blank");
      await mend();
      assert.equal(await timesRetired(beneficiary), what === "replies" ? 1 : 0);

      await buyer.goTo("store/1");
      await buyer.sees("Your last order went through.");
      await buyer.press("See the certificate");
      await buyer.sees(`Retired for ${beneficiary}`);
      assert.equal(await timesRetired(beneficiary), 1);
    });
  }

  test("when replies are lost and the buyer goes back and pays again", async () => {
    const buyer = await reviewing("Impatient");
    const mend = await lose(buyer, "replies");
    await buyer.press(PAY);
    await buyer.sees("Your last order has no answer yet.");
    await buyer.checkPage("no-answer");
    await mend();
    await buyer.press("Back");
    await buyer.press("Review");
    await buyer.press(PAY);
    await buyer.sees("Retired for Impatient");
    assert.equal(await timesRetired("Impatient"), 1);
  });

  test("and never for more than the cost that was shown", async () => {
    const buyer = await world.signedInAs("buyer", "store/1");
    await tamper<{ cost: string }>(buyer, "store/quote", (quote) => (quote.cost = "1.000000"));
    await order(buyer, "0.1", "Bargain");
    await buyer.press("Pay 1.00 USDC and retire");
    await buyer.sees("It would now cost 5.00 USDC, and you agreed to 1.00 USDC. Nothing was done.");
    assert.equal(await timesRetired("Bargain"), 0);
  });

  test("when it is a withdrawal that two tabs show", async () => {
    const first = await world.signedInAs("buyer2", "payouts");
    await first.fill({ "Account holder": "Example Hotel", "Pix key, IBAN or account number": "hotel@example.com" });
    await first.press("Save bank details");
    await first.sees("Bank details saved.");
    const second = await first.newTab();
    await second.goTo("payouts");
    for (const tab of [first, second]) {
      await tab.unfold("Withdraw only a part");
      await tab.fill({ "Amount in USDC": "10" });
    }
    for (const tab of [first, second]) {
      await tab.press("Withdraw this amount");
      await tab.sees("You asked for 10.00 USDC.");
    }
    assert.equal(await world.network.balance("buyer2"), "999990.000000");
  });
});
