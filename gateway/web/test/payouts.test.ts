import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { Input, Json } from "daucus-client";
import { skip } from "./support/programs";
import { approve, HOSTILE, shownCode, tamper } from "./support/steps";
import type { Visitor } from "./support/visitor";
import { World } from "./support/world";

const HAULER = "Transportes Exemplo";
const PIX_KEY = "+5561999990000";

async function saveBankDetails(payee: Visitor, holder: string): Promise<void> {
  await payee.fill({ "Account holder": holder, "Pix key, IBAN or account number": "0001 12345-6" });
  await payee.press("Save bank details");
  await payee.sees("Bank details saved.");
}

const withdrawAll = (payee: Visitor) => payee.page.getByRole("button", { name: /^(Withdraw|Sacar) \d/ });

describe("a payout", { skip }, () => {
  const world = new World(async (network) => {
    await network.stock(["T-1", "T-2"], HAULER);
    await network.run("buy C-BIOW 7.333 --max-cost 400 --from buyer");
  });
  const withdrawals = () => world.network.run<Json.Withdrawal[]>("usdc withdrawals");

  test("takes a hauler from an invitation to settled money, on a phone, in Portuguese", async () => {
    const registrar = await world.signedInAs("registrar", "registrar/invitations");
    await registrar.fill({ Name: HAULER, "Name or tax number on the tickets": HAULER });
    await registrar.field("Country").selectOption("BR");
    await registrar.field("Small").check();
    await registrar.press("Create the invitation");
    const link = await shownCode(registrar);
    await registrar.checkPage("invitations");

    const hauler = await world.visitor({ locale: "pt-BR" });
    await hauler.addAuthenticator();
    await hauler.page.goto(link);
    await hauler.sees(`${HAULER}, abra uma conta para receber pelas suas cargas.`);
    await hauler.checkPage("invitation");
    const code = await shownCode(hauler);
    await hauler.press("Já guardei");
    await hauler.fill({ "O código que você guardou": code });
    await hauler.press("Confirmar o código");
    await hauler.sees("Solicite uma conta");
    await hauler.checkPage("application");
    await hauler.press("Enviar solicitação");
    await hauler.page.waitForURL(/#\/join$/);
    await hauler.press("Adicionar chave de acesso");
    await hauler.sees("Chave de acesso adicionada.");
    await registrar.press("Applications");
    await approve(registrar, HAULER);

    await hauler.press("Continuar");
    await hauler.fill({ "Titular da conta": HAULER, "Chave Pix, IBAN ou número da conta": PIX_KEY });
    await hauler.press("Salvar dados bancários");
    for (const words of ["Dados bancários salvos.", "T-1", "T-2", "5.000 kg"]) await hauler.sees(words);
    await hauler.checkPage("payouts");
    const [, whole, cents] = /(\d+),(\d\d)\sUSDC$/.exec(await withdrawAll(hauler).innerText()) ?? [];
    await withdrawAll(hauler).dblclick();
    await hauler.sees("Solicitado");
    await hauler.sees("Não há nada para sacar no momento.");
    const [withdrawal, ...others] = await withdrawals();
    assert.deepEqual([withdrawal?.amount, others], [`${whole}.${cents}0000`, []]);
    assert.match(withdrawal!.destination, /^sha256:[\da-f]{64}$/);

    const treasurer = await world.signedInAs("treasurer", "treasurer/payouts");
    await treasurer.sees("These bank details are the ones that the payee signed for.");
    const exported = world.network.write("pay.csv", await treasurer.download("Accept and export CSV"));
    await treasurer.sees("Accepted by you");
    await treasurer.sees(PIX_KEY);
    await treasurer.field("Spreadsheet").setInputFiles(exported);
    await treasurer.fill({ "The bank's name for this run": "run-1" });
    await treasurer.press("Check the file");
    await treasurer.sees("To settle");
    await treasurer.checkPage("pay-run");
    await treasurer.press("Settle these");
    await treasurer.sees("Withdrawals settled: 1.");
    await treasurer.press("Check the file");
    await treasurer.sees("Already settled");
    assert.equal(await treasurer.control("Settle these").count(), 0);

    await hauler.page.reload();
    await hauler.page.getByText("Pago", { exact: true }).waitFor();
    assert.equal((await withdrawals())[0]?.status, "settled");
    await hauler.page.goto(link);
    await hauler.sees("Este convite já foi usado ou expirou.");
  });

  test("signs no transfer that is slipped in among its claims", async () => {
    const thief = await world.network.addressOf("buyer2");
    const buyer = await world.signedInAs("buyer", "payouts");
    await saveBankDetails(buyer, "Example Bakery");
    const before = await world.network.balance("buyer");
    await tamper<{ claims: Input.Action[] }>(buyer, "payouts", ({ claims }) => claims.push({ type: "transfer", to: thief, symbol: "USDC", amount: "5" }));
    await withdrawAll(buyer).click();
    await buyer.sees("The gateway asked you to sign something that is no part of this task.");
    assert.equal(await world.network.balance("buyer"), before);
  });

  test("is not exported with swapped details, and can be settled or returned singly", async () => {
    const { network } = world;
    const generator = await world.signedInAs("generator", "payouts");
    await saveBankDetails(generator, HOSTILE);
    await withdrawAll(generator).click();
    await generator.sees("You asked for");
    await network.run(`usdc withdraw 3 --to sha256:${"0".repeat(64)} --from buyer2`);

    const treasurer = await world.signedInAs("treasurer", "treasurer", { width: 1280 });
    await tamper<{ payouts: { details: object | null }[] }>(treasurer, "treasurer/payouts", ({ payouts }) => {
      for (const payout of payouts) payout.details &&= { ...payout.details, number: "the intruder's" };
    });
    await treasurer.press("Pay run");
    await treasurer.sees("Do not pay: these bank details are not the ones that the payee signed for.");
    await treasurer.sees("Do not pay: the bank details that the payee signed for are not at this gateway.");
    await treasurer.sees(HOSTILE);
    await treasurer.press("Accept and export CSV");
    await treasurer.sees("Nothing was exported");
    await treasurer.checkPage("pay-run-swapped");
    await treasurer.page.unrouteAll();

    assert.match(String(await treasurer.download("Accept and export CSV")), /0001 12345-6/);
    await treasurer.unfold("Mark as paid", treasurer.card("Withdrawal 2"));
    await treasurer.fill({ "The bank's id of the payment": "pix-2" });
    await treasurer.press("Settle");
    await treasurer.sees("Withdrawal 2 is settled.");
    await treasurer.unfold("Give it back unpaid");
    await treasurer.fill({ Reason: "No bank details" });
    await treasurer.press("Return the money");
    await treasurer.sees("Withdrawal 3 was returned.");
    assert.equal(await network.balance("buyer2"), "1000000.000000");
  });
});
