import type { Json } from "daucus-client";
import { useState } from "preact/hooks";
import { words } from "../language/words";
import { Card } from "../ui/card";
import type { Entries } from "../ui/entries";
import { Choice, Field } from "../ui/fields";
import { Form } from "../ui/form";
import { getQuote, type Quote, type Wish } from "./api";
import { Estimate } from "./estimate";
import { readRetirement, RetireOrKeep } from "./retire-or-keep";

const t = words({
  title: ["Your order", "Seu pedido"],
  by: ["Choose by", "Escolher por"],
  byTonnes: ["Tonnes", "Toneladas"],
  bySpend: ["Sum to spend", "Valor a gastar"],
  tonnes: ["Amount in tonnes", "Quantidade em toneladas"],
  spend: ["Amount in USDC", "Valor em USDC"],
  review: ["Review", "Revisar"],
});

/** What a buyer is about to sign. With no dedication, the credits are kept. */
export interface Purchase {
  quote: Quote;
  dedication: Json.Dedication | null;
}

const readWish = (entries: Entries): Wish => ({ by: entries.choice("by"), amount: entries.amount("amount") });

function wishSoFar(entries: Entries): Wish | null {
  try {
    return readWish(entries);
  } catch {
    return null;
  }
}

interface BuyFormProps {
  offerId: number;
  onReady: (purchase: Purchase) => void;
  /** Sees a failure before it is shown. */
  onFailure: (error: unknown) => Promise<void>;
}

export function BuyForm({ offerId, onReady, onFailure }: BuyFormProps) {
  const [draft, setDraft] = useState({ by: "tonnes", wish: null as Wish | null });

  async function review(entries: Entries): Promise<void> {
    const wish = readWish(entries);
    const dedication = readRetirement(entries);
    try {
      onReady({ quote: await getQuote(offerId, wish), dedication });
    } catch (error) {
      await onFailure(error);
      throw error;
    }
  }

  return (
    <Card title={t.title}>
      <Form submit={t.review} onSubmit={review} onInput={(entries) => setDraft({ by: entries.choice("by"), wish: wishSoFar(entries) })}>
        <Choice name="by" label={t.by} initial="tonnes" options={Object.entries({ tonnes: t.byTonnes, spend: t.bySpend })} />
        <Field name="amount" kind="amount" label={draft.by === "tonnes" ? t.tonnes : t.spend} />
        <Estimate offerId={offerId} wish={draft.wish} />
        <RetireOrKeep initial="retire" />
      </Form>
    </Card>
  );
}
