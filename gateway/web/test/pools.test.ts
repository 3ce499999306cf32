// One pool's life, in order. Its market opens at the 50 USDC of docs/markets.md, with a hundredth of the reserves there.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { Json } from "daucus-client";
import { skip } from "./support/programs";
import { HOSTILE, lose, review } from "./support/steps";
import type { Visitor } from "./support/visitor";
import { World } from "./support/world";

const SHARES = "Number of shares";

describe("a pool and its market", { skip }, () => {
  const world = new World(async (network) => {
    await network.stock(["T-1", "T-2", "T-3", "T-4", "T-5", "T-6"]);
    await network.run("buy C-BIOW 30 --max-cost 1500 --from buyer");
  });

  const sharesOf = (account: string) => world.network.balance(account, "P-BIOW");
  const nudge = (side: "buy" | "sell") => world.network.run(`swap ${side} P-BIOW 0.5 --from buyer`);

  /** The words of the button that signs. */
  const offered = (visitor: Visitor) => visitor.card("Check before you sign").getByRole("button").first().innerText();

  async function keeping(name: string, amount: string): Promise<Visitor> {
    const buyer = await world.signedInAs(name, "pools/P-BIOW/buy");
    await buyer.field("Keep for later").check();
    await review(buyer, { [SHARES]: amount });
    return buyer;
  }

  test("there is none until the council makes one, which its desk puts in words", async () => {
    const member = await world.signedInAs("council1", "pools");
    await member.sees("This registry has no pools yet.");
    await member.checkPage("pools-none");
    await member.goTo("pools/P-BIOW/buy");
    await member.sees("There is no such pool.");

    await world.network.govern("add-pool P-BIOW --symbol C-BIOW");
    await world.network.govern("set-pool-limits P-BIOW --cap 25 --smallest-deposit 1");
    await member.goTo("council");
    await member.sees("Add the pool P-BIOW, for C-BIOW of any vintage");
    await member.sees("Let pool P-BIOW take credits up to 25.000000 t in all");
    await member.checkPage("council-pools");
  });

  test("a holder deposits, within its limits, and has shares apart from credits", async () => {
    const holder = await world.signedInAs("buyer", "pools");
    await holder.sees("No price yet");
    await holder.press("Deposit");
    await holder.sees("You have 30 t C-BIOW.");
    for (const [amount, why] of Object.entries({ "0.5": "P-BIOW takes deposits of 1 t or more.", "26": "P-BIOW has room for only 25 t more." })) {
      await holder.fill({ "Amount in tonnes": amount });
      await holder.press("Review");
      await holder.sees(why);
    }
    await holder.checkPage("pool-deposit");
    await review(holder, { "Amount in tonnes": "20" });
    await holder.sees("You will not get your own credits back");
    await holder.checkPage("pool-deposit-review");
    await holder.control("Deposit 20 t").dblclick();
    await holder.sees("20 t C-BIOW", holder.card("Shares of pools"));
    await holder.sees("10 t to use");
    assert.equal(await sharesOf("buyer"), "20.000000");

    await holder.goTo("portfolio/retire/P-BIOW");
    await holder.fill({ "Amount in tonnes": "1", Beneficiary: "Nobody" });
    await holder.press("Review");
    await holder.sees("Those are a pool's shares, and not credits. Redeem them for credits first.");
  });

  test("the first to add liquidity is told the price that it sets, and nobody else is taken for the first", async () => {
    await world.network.run("transfer buyer2 P-BIOW 1 --from buyer");
    const late = await world.signedInAs("buyer2", "pools/P-BIOW/sell");
    await late.sees("Nobody has liquidity in a market of P-BIOW.");
    await late.press("Liquidity");
    await review(late, { [SHARES]: "1", "Amount in USDC": "70" });

    const first = await world.signedInAs("buyer", "pools/P-BIOW/liquidity");
    await first.sees("You are the first to add, so you set the price");
    await first.fill({ [SHARES]: "10", "Amount in USDC": "500" });
    await first.sees("This sets the price at 50.00 USDC a share");
    await first.checkPage("liquidity-first");
    await review(first);
    await first.sees("If this price is wrong, traders profit at your cost.");
    await first.checkPage("liquidity-first-review");
    await first.press("Add 10 shares and 500.00 USDC");
    await first.sees("99.998585%", first.card("Your liquidity"));
    await first.checkPage("portfolio-shares");

    await late.press("Add 1 share and 70.00 USDC");
    await late.sees("The market has moved, and that now comes to 1 share and 49.999995 USDC. Nothing was done.");
    assert.equal(await late.field("Amount in USDC").count(), 0);
    assert.equal(await sharesOf("buyer2"), "1.000000");
  });

  test("a buyer buys and sells back at the exact quotes", async () => {
    const buyer = await world.signedInAs("buyer2", "pools");
    await buyer.sees("50.00 USDC a share");
    await buyer.sees("20 t behind 20 shares");
    await buyer.sees("bold-recycling@");
    await buyer.checkPage("pools");
    await buyer.press("Buy");
    await buyer.fill({ [SHARES]: "10" });
    await buyer.sees("The market of P-BIOW can trade at most 9.999994 shares.");
    await buyer.fill({ [SHARES]: "0.1" });
    await buyer.sees("0.1 shares for 5.065703 USDC");
    await buyer.checkPage("pool-buy");
    await buyer.field("Keep for later").check();
    await review(buyer);
    await buyer.sees("every holder of its shares loses alike");
    await buyer.control("Pay 5.065703 USDC").dblclick();
    await buyer.sees("You bought 0.1 shares for 5.065703 USDC.");
    assert.deepEqual([await sharesOf("buyer2"), await world.network.balance("buyer2")], ["1.100000", "999994.934297"]);

    await buyer.goTo("pools/P-BIOW/sell");
    await review(buyer, { [SHARES]: "0.1" });
    await buyer.checkPage("pool-sell-review");
    await buyer.press("Sell for 5.035656 USDC");
    await buyer.sees("You sold 0.1 shares for 5.035656 USDC.");
    assert.deepEqual([await sharesOf("buyer2"), await world.network.balance("buyer2")], ["1.000000", "999999.969953"]);
  });

  test("buying and retiring says what becomes public, and ends at the certificate", async () => {
    const buyer = await world.signedInAs("buyer2", "pools/P-BIOW/buy", { width: 1200 });
    await buyer.fill({ [SHARES]: "0.25", Beneficiary: HOSTILE });
    await buyer.checkPage("pool-buy-wide");
    await review(buyer);
    await buyer.sees(HOSTILE);
    await buyer.sees("Everything above, with your account's address and the time, goes into the public registry for good.");
    await buyer.checkPage("pool-retire-review-wide");
    await buyer.press(await offered(buyer));
    await buyer.sees(`Retired for ${HOSTILE}`);
    await buyer.sees("0.25 tonnes recycled");
    assert.equal(await sharesOf("buyer2"), "1.000000");
  });

  test("a price that moves before the signature is shown afresh, and not charged", async () => {
    const buyer = await keeping("buyer2", "1");
    const [stale, before] = [await offered(buyer), await world.network.balance("buyer2")];
    await nudge("buy");
    const { cost } = await world.network.run<{ cost: string }>("swap buy P-BIOW 1 --dry-run --from buyer2");
    const fresh = `${Number(cost)} USDC`;
    await buyer.control(stale).dblclick();
    await buyer.sees(`It would now cost ${fresh}, and you agreed to ${stale.replace("Pay ", "")}. Nothing was done.`);
    await buyer.sees(`1 share for ${fresh}`);
    await buyer.checkPage("pool-moved");
    assert.equal(await world.network.balance("buyer2"), before);
    await review(buyer);
    await buyer.press(`Pay ${fresh}`);
    await buyer.sees(`You bought 1 share for ${fresh}.`);

    await buyer.goTo("pools/P-BIOW/sell");
    await review(buyer, { [SHARES]: "1" });
    await nudge("sell");
    await buyer.press(await offered(buyer));
    await buyer.sees("It would now bring");
    assert.equal(await sharesOf("buyer2"), "2.000000");
  });

  test("a swap whose reply is lost is made once, after a reload or a new quote", async () => {
    const buyer = await keeping("buyer2", "0.1");
    let mend = await lose(buyer, "replies");
    await Promise.all([buyer.page.waitForEvent("requestfailed"), buyer.press(await offered(buyer))]);
    await buyer.page.goto("about:blank");
    await mend();
    await buyer.goTo("pools/P-BIOW/sell");
    await buyer.sees("Your last order went through.");
    await buyer.press("Dismiss");
    assert.equal(await sharesOf("buyer2"), "2.100000");

    await review(buyer, { [SHARES]: "0.1" });
    mend = await lose(buyer, "replies");
    await buyer.press(await offered(buyer));
    await buyer.sees("Your last order has no answer yet.");
    await mend();
    await buyer.press("Back");
    await review(buyer);
    await buyer.press(await offered(buyer));
    await buyer.sees("Another order of yours went through");
    assert.equal(await sharesOf("buyer2"), "2.000000");
  });

  test("a second provider adds at the market's price, and removes some and then all", async () => {
    const provider = await world.signedInAs("buyer2", "pools/P-BIOW/liquidity");
    await review(provider, { [SHARES]: "1" });
    await nudge("sell");
    await provider.press(await offered(provider));
    await provider.sees("The market has moved");
    await review(provider);
    await provider.press(await offered(provider));
    await provider.card("Your liquidity").waitFor();
    const parts = async () => world.network.run<Json.Liquidity[]>("liquidity list P-BIOW");
    assert.equal((await parts()).length, 2);

    await provider.press("P-BIOW", provider.card("Your liquidity"));
    await provider.fill({ "How much of it, in %": "101" });
    await provider.press("Review", provider.card("Remove liquidity"));
    await provider.sees("Enter 100 at most");
    await provider.checkPage("liquidity");
    await review(provider, { "How much of it, in %": "50" }, "Remove liquidity");
    await nudge("buy");
    await provider.press(await offered(provider));
    await provider.sees("The market has moved");
    await review(provider, {}, "Remove liquidity");
    const half = await offered(provider);
    await provider.press(half);
    await provider.sees(`You took ${half.replace("Remove ", "")} out of the market.`);

    await provider.press("P-BIOW", provider.card("Your liquidity"));
    await review(provider, {}, "Remove liquidity");
    await provider.press(await offered(provider));
    await provider.card("Shares of pools").waitFor();
    assert.equal(await provider.card("Your liquidity").count(), 0);
    assert.equal((await parts()).length, 1);
  });

  test("a revocation before the signature refuses a redemption, and the short pool says so", async () => {
    const holder = await world.signedInAs("buyer", "pools/P-BIOW/redeem");
    await review(holder, { [SHARES]: "0.75" });
    await holder.press("Redeem for 0.75 t");
    await holder.sees("You redeemed 0.75 shares for 0.75 t.");

    await holder.goTo("pools/P-BIOW/redeem");
    await holder.field("Retire now").check();
    await review(holder, { [SHARES]: "1.9", Beneficiary: "Town of Ouro Preto" });
    await world.network.run(`massid revoke T-3 --reason "Forged ticket" --from operator`);
    await holder.press("Redeem and retire 1.9 t");
    await holder.sees("Those shares would now give 1.4 t, and you agreed to 1.9 t.");
    await holder.sees("P-BIOW is 5 t short of its shares.");
    await review(holder);
    await holder.sees("you lose 0.5 t for good");
    await holder.checkPage("pool-short-review");
    await holder.press("Redeem and retire 1.4 t");
    await holder.sees("Retired for Town of Ouro Preto");

    await holder.goTo("pools/P-BIOW/buy");
    await holder.sees("but not deposit, swap or add liquidity");
    assert.equal(await holder.control("Review").count(), 0);
  });

  test("the pages speak Portuguese", async () => {
    const holder = await world.signedInAs("buyer", "pools");
    await holder.press("Português");
    await holder.sees("cada cota agora resgata apenas 0,736842 t.");
    await holder.checkPage("pools-short-pt");
    await holder.press("Liquidez");
    await holder.fill({ "Quanto retirar, em %": "12,5" });
    await holder.press("Revisar");
    await holder.sees("Quem arca com a perda");
    await holder.checkPage("liquidity-review-pt");
    await holder.page.getByRole("button", { name: /^Retirar [\d,]+\scotas e [\d,]+\sUSDC$/ }).click();
    await holder.sees("Lastro incompleto", holder.card("Cotas de pools"));
    await holder.checkPage("portfolio-shares-pt");
  });
});
