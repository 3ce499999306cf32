import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { skip } from "./support/programs";
import { lose, review } from "./support/steps";
import { World } from "./support/world";

const TERMS = { "Tonnes to pledge": "2", "USDC to borrow": "3000", "Yearly interest, in %": "8", "Term in days": "90" };

describe("loans", { skip }, () => {
  const world = new World(async (network) => {
    await network.stock(["T-1", "T-2", "T-3"]);
    await network.run("buy C-BIOW 15 --max-cost 750 --from buyer");
  });

  const shown = (id: number) => world.network.run<{ status: string; due_at: string; lender: string | null }>(`loan show ${id}`);
  const requested = async (terms: string) => (await world.network.run<{ id: number }>(`loan request C-BIOW 1 --borrow 40 --repay 41 ${terms} --from buyer`)).id;

  test("a borrower asks once, though the reply is lost, and the credits are pledged and not free", async () => {
    const borrower = await world.signedInAs("buyer", "loans");
    await borrower.sees("You have no open loans.");
    await borrower.press("Borrow");
    await borrower.fill({ ...TERMS, "Term in days": "3654" });
    await borrower.press("Review");
    await borrower.sees("Enter a whole number from 1 to 3653.");
    await borrower.fill({ "Term in days": "90", "Yearly interest, in %": "0" });
    await borrower.sees("Repay 3,000.00 USDC within 90 days");
    await borrower.fill(TERMS);
    await borrower.sees("Repay 3,059.178083 USDC within 90 days");
    await borrower.checkPage("loan-request");
    await review(borrower);
    await borrower.sees("the lender can take all these credits");
    await borrower.checkPage("loan-request-review");

    const sign = "Pledge 2 t and ask for 3,000.00 USDC";
    const mend = await lose(borrower, "replies");
    await borrower.press(sign);
    await borrower.sees("Your last order has no answer yet.");
    await mend();
    await borrower.press(sign);
    await borrower.sees("Waiting for a lender", borrower.card("Loan 1"));
    assert.equal((await world.network.run<unknown[]>("loan list")).length, 1);

    await borrower.goTo("portfolio");
    await borrower.sees("13 t to use");
    await borrower.sees("Pledged in loan 1");
    await borrower.checkPage("portfolio-pledged");
  });

  test("a lender funds and extends it, and the borrower repays", async () => {
    const lender = await world.signedInAs("buyer2", "loans/borrow");
    await lender.sees("You have no free credits to borrow against.");
    await lender.press("Lend");
    await lender.sees("59.178083 USDC, about 8% a year");
    await lender.sees("Vintages");
    const link = await lender.control("See loan 1 and its certificates in the explorer").getAttribute("href");
    assert.match(await (await fetch(link!)).text(), /3,?059\.178083/);
    await lender.checkPage("loans-lend");
    await lender.press("See the request");
    await review(lender);
    await lender.sees("you get only these credits");
    await lender.checkPage("loan-fund-review");
    await lender.control("Lend 3,000.00 USDC").dblclick();
    await lender.sees("Running", lender.card("Loan 1"));
    assert.equal(await world.network.balance("buyer2"), "997000.000000");

    const before = Date.parse((await shown(1)).due_at);
    await lender.press("Give more time");
    await review(lender, { "More days": "10" });
    await lender.page.getByRole("button", { name: /^Extend to / }).click();
    await lender.sees("The loan now falls due at");
    const due = new Date((await shown(1)).due_at);
    assert.equal(due.getTime() - before, 10 * 86_400_000);

    const borrower = await world.signedInAs("buyer", "loans", { width: 1200 });
    await borrower.sees(due.toLocaleDateString("en", { dateStyle: "medium", timeZone: "UTC" }));
    await borrower.checkPage("loans-wide");
    await borrower.press("Repay");
    await borrower.sees("There is no grace period.");
    await borrower.checkPage("loan-repay-wide");
    await review(borrower);
    await borrower.press("Repay 3,059.178083 USDC");
    await borrower.sees("Repaid", borrower.card("Ended"));
    assert.deepEqual([await world.network.balance("buyer2"), await world.network.balance("buyer", "C-BIOW")], ["1000059.178083", "15.000000"]);
  });

  test("a request can be reserved, and one that is cancelled first costs its lender nothing", async () => {
    const borrower = await world.signedInAs("buyer", "loans/borrow");
    const address = await world.network.addressOf("buyer2");
    await review(borrower, { ...TERMS, "Lender's address": address });
    await borrower.press("Pledge 2 t and ask for 3,000.00 USDC");
    await borrower.sees(address, borrower.card("Loan 2"));
    const stranger = await world.signedInAs("hauler", "loans/lend");
    await stranger.sees("Nobody is asking for a loan that you could fund.");

    const lender = await world.signedInAs("buyer2", "loans/2");
    await review(lender);
    await borrower.press("See the request");
    await borrower.press("Cancel the request");
    await borrower.sees("Cancelled", borrower.card("Ended"));
    await lender.press("Lend 3,000.00 USDC");
    await lender.sees("Loan 2 is now “Cancelled”, and this needs one that is “Waiting for a lender”.");
    assert.equal(await world.network.balance("buyer2"), "1000059.178083");
  });

  test("a repayment waits for a frozen lender, who then collects it", async () => {
    const { network } = world;
    const id = await requested("--days 30");
    await network.run(`loan fund ${id} --from buyer2`);
    await network.run("account freeze buyer2 --reason Inquiry --from registrar");
    await network.run(`loan repay ${id} --from buyer`);
    await network.run("account unfreeze buyer2 --from registrar");
    const lender = await world.signedInAs("buyer2", "loans");
    await lender.sees("Repaid, not collected");
    await lender.press("Collect");
    await lender.press("Collect 41.00 USDC");
    await lender.sees("You have no open loans.");
    await lender.checkPage("loans-ended");
    assert.equal(await network.balance("buyer2"), "1000060.178083");
  });

  test("an overdue loan is seized, and revoked collateral is shown to all", async () => {
    const { network } = world;
    const waiting = await requested("--days 30");
    // Its term is a few milliseconds, so the revocation's block is past it.
    const late = await requested("--days 0.0000001");
    await network.run(`loan fund ${late} --from buyer2`);
    await network.run(`massid revoke T-1 --reason "Forged ticket" --from operator`);

    const borrower = await world.signedInAs("buyer", `loans/${late}`);
    await borrower.sees("It can be repaid only if its lender gives more time.");

    const lender = await world.signedInAs("buyer2", "loans/lend");
    await lender.sees("1 t of this collateral has been revoked.", lender.card(`Loan ${waiting}`));
    await lender.press("See the request");
    await lender.sees("Nobody can fund it");
    await lender.press("Your loans");
    await lender.press("Português");
    await lender.sees("Vencido");
    await lender.press("Executar ou prorrogar");
    await lender.sees("O empréstimo não foi quitado a tempo");
    await lender.checkPage("loan-seize-pt");
    await lender.press("Revisar", lender.card("Executar a garantia"));
    await lender.sees("O tomador perde todos os créditos");
    await lender.press("Ficar com 1 t C-BIOW");
    await lender.sees("Garantia executada", lender.card("Encerrados"));
    assert.equal((await shown(late)).status, "seized");
  });
});
