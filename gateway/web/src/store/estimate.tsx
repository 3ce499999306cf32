import { useEffect, useState } from "preact/hooks";
import { tonnes, usdc } from "../language/figures";
import { words } from "../language/words";
import { explain } from "../ui/failure";
import { getQuote, type Quote, type Wish } from "./api";

const t = words({
  costs: (amount: string, cost: string) => [`${amount} for ${cost}`, `${amount} por ${cost}`],
  none: ["The exact cost appears here.", "O custo exato aparece aqui."],
});

const TYPING_PAUSE_MS = 300;

/** The cost of what is typed so far. */
export function Estimate({ offerId, wish }: { offerId: number; wish: Wish | null }) {
  const [state, setState] = useState<{ quote?: Quote; error?: unknown }>({});

  useEffect(() => {
    setState({});
    if (!wish) return;
    let isCurrent = true;
    const show = (next: typeof state) => isCurrent && setState(next);
    const ask = () =>
      void getQuote(offerId, wish).then(
        (quote) => show({ quote }),
        (error: unknown) => show({ error }),
      );
    const timer = setTimeout(ask, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [offerId, wish?.by, wish?.amount]);

  const { quote, error } = state;
  return (
    <p class="estimate" aria-live="polite">
      {quote ? <strong>{t.costs(tonnes(quote.tonnes), usdc(quote.cost))}</strong> : error ? explain(error) : t.none}
    </p>
  );
}
