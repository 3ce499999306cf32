import { refreshMe, signedIn, updateMe, type Me } from "../account/session";
import { post } from "../gateway/http";
import { site } from "../gateway/site";
import { usdc } from "../language/figures";
import { words } from "../language/words";
import { Card, Figures } from "../ui/card";
import { Copyable } from "../ui/copyable";
import { announce } from "../ui/news";
import { Page } from "../ui/page";
import { TaskButton } from "../ui/task";

const t = words({
  title: ["Funds", "Saldo"],
  balance: ["Balance", "Saldo"],
  add: ["Add funds", "Adicionar saldo"],
  how: [
    "Pay by bank transfer, with this payment reference in its description. The treasurer credits your account when it arrives.",
    "Pague por transferência bancária, com esta referência na descrição. A tesouraria credita sua conta quando o valor chegar.",
  ],
  askForDetails: ["Ask the treasurer for the bank's details.", "Peça os dados bancários à tesouraria."],
  check: ["Check my balance", "Consultar meu saldo"],
  balanceIs: (balance: string) => [`Your balance is ${balance}.`, `Seu saldo é de ${balance}.`],
  faucet: ["Get test money", "Receber dinheiro de teste"],
  faucetHint: ["On this test network, a faucet gives out USDC that has no value.", "Nesta rede de testes, você pode pedir USDC sem valor real."],
  withdraw: ["Withdraw to a bank account", "Sacar para uma conta bancária"],
});

const announceBalance = () => announce(t.balanceIs(usdc(signedIn().me.usdc)));

async function drawFromFaucet(): Promise<void> {
  updateMe(await post<Me>("sandbox/faucet"));
  announceBalance();
}

export function AddFunds() {
  return (
    <>
      <p>{t.how}</p>
      <Copyable text={signedIn().me.payment_reference}>
        <TaskButton run={() => refreshMe().then(announceBalance)}>{t.check}</TaskButton>
      </Copyable>
      <p class="written">{site.payment_instructions ?? t.askForDetails}</p>
      {site.sandbox && (
        <div class="notice waiting stack">
          <p>{t.faucetHint}</p>
          <TaskButton run={drawFromFaucet}>{t.faucet}</TaskButton>
        </div>
      )}
    </>
  );
}

export function FundsPage() {
  return (
    <Page title={t.title} isNarrow>
      <Figures of={[[t.balance, usdc(signedIn().me.usdc)]]} />
      <Card title={t.add}>
        <AddFunds />
      </Card>
      <p>
        <a href="#/payouts">{t.withdraw}</a>
      </p>
    </Page>
  );
}
