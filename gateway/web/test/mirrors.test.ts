import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, describe, test } from "node:test";
import { readGenesis } from "daucus-client";
import { Network } from "./support/network";
import { skip } from "./support/programs";
import { order, review } from "./support/steps";
import { World } from "./support/world";

/** With this name, the symbol is as long as one can be. */
const LINK = "BRAZILIANRECYCLERSUNION";
const SYMBOL = `M-${LINK}.C-BIOW`;
const WILL_BE_PENDING = "Their retirement is pending until that network confirms it";

const openLink = (near: Network, name: string, far: Network) =>
  near.govern(`open-link ${name} --far-genesis "${far.path("net/genesis.json")}" --far-rpc ${far.testnet.rpc[0]} --symbols C-BIOW --cap 100`);

describe("credits from a linked network", { skip }, () => {
  let home: Network;
  const relay = ({ testnet }: Network) => home.run(`link relay FAR --once --from hauler --far-rpc ${testnet.rpc[0]} --far-keys "${testnet.keys}" --far-from hauler`);
  after(() => home.stop());
  const world = new World(async (far) => {
    home = new Network();
    await home.start();
    await Promise.all([openLink(home, "FAR", far), openLink(far, LINK, home)]);
    await home.stock(["T-1", "T-2"]);
    await home.run("buy C-BIOW 10 --max-cost 500 --from buyer");
    await home.run(`link send FAR ${await far.addressOf("buyer2")} C-BIOW 10 --from buyer`);
    await relay(far);
  });

  test("are resold, transferred and retired from the portfolio", async () => {
    const { network } = world;
    const holder = await world.signedInAs("buyer2", "portfolio");
    await holder.sees(`Another network, over link ${LINK}`);
    await holder.checkPage("mirrors-portfolio");

    await holder.press("Resell");
    await review(holder, { "Amount in tonnes": "4", "Price a tonne": "60" });
    await holder.press("Resell 4 t");
    await holder.sees("6 t to use");

    await holder.press("Transfer");
    await review(holder, { "Amount in tonnes": "1", "Receiver's address": await network.addressOf("recycler") });
    assert.equal(await holder.page.getByText(WILL_BE_PENDING).count(), 0);
    await holder.press("Transfer 1 t");
    await holder.sees("5 t to use");
    assert.equal(await network.balance("recycler", SYMBOL), "1.000000");

    await holder.press("Retire");
    await order(holder, "2", "Example Bakery");
    await holder.sees(WILL_BE_PENDING);
    await holder.checkPage("mirrors-retire");
    await holder.press("Retire 2 t");
    await holder.sees("This retirement is pending");
    await holder.press("Portfolio");
    await holder.sees("Pending", holder.card("Retirement certificates"));
    await holder.checkPage("mirrors-portfolio-pending");
  });

  test("are sold with their home's name, and their retirement is pending until it confirms", async () => {
    const { network } = world;
    const { name } = readGenesis(readFileSync(home.path("net/genesis.json"), "utf8"));
    const buyer = await world.signedInAs("buyer", "store");
    for (const words of ["Brazil (DF)", "Wood and Wood Products"]) await buyer.sees(words);
    await buyer.sees(name, buyer.page.locator(".facts > div", { hasText: "Home network" }));
    await buyer.checkPage("mirrors-store");

    await buyer.press(`Buy ${SYMBOL}`);
    await order(buyer, "1", "Example Brewery");
    for (const words of ["Home network", name, WILL_BE_PENDING]) await buyer.sees(words, buyer.card("Check before you sign"));
    await buyer.checkPage("mirrors-checkout");
    await buyer.press("Pay 60.00 USDC and retire");
    await buyer.sees("This retirement is pending");
    await buyer.checkPage("mirrors-certificate");

    await relay(network);
    await buyer.page.reload();
    await buyer.sees("The serial numbers are those of the credits' home network");
    assert.equal(await buyer.page.getByText("This retirement is pending").count(), 0);
    assert.equal(await buyer.page.locator("th", { hasText: "Serial numbers" }).count(), 0);
    const pdf = network.write("certificate.pdf", await buyer.download("Download the PDF"));
    assert.equal((await network.run(`proof verify ${pdf} --genesis net/genesis.json`)).in_good_standing, true);
  });

  test("say where they are from in Portuguese too", async () => {
    const visitor = await world.visitor({ locale: "pt-BR" });
    await visitor.goTo("store");
    await visitor.sees("Rede de origem");
    await visitor.checkPage("mirrors-store-portuguese");
  });
});
