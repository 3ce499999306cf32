import { parseAmount } from "daucus-client";
import { useMemo, useState } from "preact/hooks";
import { refreshMe, signedIn } from "../account/session";
import { RefusedError } from "../chain/node";
import { sendPlans } from "../chain/plan";
import { orderReference, send } from "../chain/send";
import { usdc } from "../language/figures";
import { words } from "../language/words";
import { Card, Disclosure } from "../ui/card";
import { FieldError, type Entries } from "../ui/entries";
import { Field } from "../ui/fields";
import { Form } from "../ui/form";
import { announce } from "../ui/news";
import { TaskButton } from "../ui/task";
import { getPayouts, type Payouts } from "./api";
import { BankDetailsForm, BankFacts } from "./bank-details";
import { commitmentOf, type BankDetails } from "./commitment";

const t = words({
  where: ["Where should we pay you?", "Onde você quer receber?"],
  title: ["Withdraw", "Sacar"],
  all: (amount: string) => [`Withdraw ${amount}`, `Sacar ${amount}`],
  nothing: ["There is nothing to withdraw just now.", "Não há nada para sacar no momento."],
  becomesPublic: [
    "The amount and your account's address are public. Your bank details are not.",
    "O valor e o endereço da sua conta são públicos. Seus dados bancários, não.",
  ],
  part: ["Withdraw only a part", "Sacar só uma parte"],
  amount: ["Amount in USDC", "Valor em USDC"],
  submitPart: ["Withdraw this amount", "Sacar este valor"],
  notCents: ["A bank pays whole cents. Use at most two decimals.", "O banco paga centavos inteiros. Use no máximo duas casas decimais."],
  tooMuch: (most: string) => [`You can withdraw at most ${most}.`, `Você pode sacar no máximo ${most}.`],
  change: ["Change bank details", "Alterar dados bancários"],
  requested: (amount: string) => [`You asked for ${amount}. The treasurer pays it to your bank.`, `Você pediu ${amount}. A tesouraria vai pagar na sua conta.`],
});

const CENT = 10_000n;

/** What is in the account and what is still to be claimed, in whole cents. */
export function withdrawable({ usdc, owed }: Payouts): bigint {
  const all = parseAmount(usdc) + parseAmount(owed);
  return all - (all % CENT);
}

interface CashOutProps {
  payouts: Payouts;
  onChange: () => Promise<void>;
}

function Withdraw({ payouts, details, onChange }: CashOutProps & { details: BankDetails }) {
  const most = withdrawable(payouts);
  // It goes with the figures on the screen: a tab that still shows old ones cannot withdraw them a second time.
  const reference = useMemo(orderReference, [payouts]);
  const [requestsMade, setRequestsMade] = useState(0);

  async function withdraw(amount: bigint): Promise<void> {
    try {
      await sendPlans("claims", async () => (await getPayouts()).claims);
      await send([{ type: "request_withdrawal", amount, destination: commitmentOf(signedIn().me.address, details) }], reference);
    } catch (error) {
      if (error instanceof RefusedError) await onChange();
      throw error;
    }
    await Promise.allSettled([onChange(), refreshMe()]);
    setRequestsMade(requestsMade + 1);
    announce(t.requested(usdc(amount)));
  }

  function withdrawPart(entries: Entries): Promise<void> {
    const amount = entries.amount("amount");
    if (amount % CENT !== 0n) throw new FieldError("amount", t.notCents);
    if (amount > most) throw new FieldError("amount", t.tooMuch(usdc(most)));
    return withdraw(amount);
  }

  if (most === 0n) return <p class="hint">{t.nothing}</p>;
  // The key empties the form once it has done its work.
  return (
    <div key={requestsMade} class="stack">
      <TaskButton look="primary" run={() => withdraw(most)}>
        {t.all(usdc(most))}
      </TaskButton>
      <p class="hint">{t.becomesPublic}</p>
      <Disclosure summary={t.part}>
        <Form submit={t.submitPart} look="secondary" onSubmit={withdrawPart}>
          <Field name="amount" kind="amount" label={t.amount} />
        </Form>
      </Disclosure>
    </div>
  );
}

export function CashOut({ payouts, onChange }: CashOutProps) {
  const { details } = payouts;
  const form = <BankDetailsForm current={details} onSaved={onChange} />;
  if (!details) return <Card title={t.where}>{form}</Card>;
  return (
    <Card title={t.title}>
      <BankFacts of={details} />
      <Withdraw payouts={payouts} details={details} onChange={onChange} />
      <Disclosure key={details.salt} summary={t.change}>
        {form}
      </Disclosure>
    </Card>
  );
}
