// The two steps of anything that cannot be undone: a form, and then a review of just what will be signed.

import type { Input, Receipt } from "daucus-client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { refreshMe } from "../account/session";
import { isStaleQuote } from "../chain/node";
import { orderReference, send } from "../chain/send";
import { words } from "../language/words";
import { Card } from "./card";
import type { Entries } from "./entries";
import { explain } from "./failure";
import { Form } from "./form";
import { TaskButton } from "./task";

const t = words({
  review: ["Review", "Revisar"],
  check: ["Check before you sign", "Confira antes de assinar"],
  back: ["Back", "Voltar"],
  risk: ["Who bears the loss", "Quem arca com a perda"],
  allIsPublic: [
    "Everything above, with your account's address and the time, goes into the public registry for good. The name on your account does not.",
    "Tudo o que está acima, com o endereço da sua conta e a data, vai para o registro público para sempre. O nome da sua conta, não.",
  ],
  requoted: ["The quote below is new. Review it again if you want it.", "A cotação abaixo é nova. Revise de novo, se quiser continuar."],
  becomesPublic: ["What becomes public", "O que se torna público"],
});

/** A form that stays in the page, hidden, while `review` is shown, so that going back finds it as it was left. */
export function Steps({ review, children }: { review: ComponentChildren; children: ComponentChildren }) {
  const form = useRef<HTMLDivElement>(null);
  const isReviewing = Boolean(review);
  const wasReviewing = useRef(false);
  useLayoutEffect(() => {
    if (wasReviewing.current && !isReviewing) form.current?.querySelector("h2")?.focus();
    wasReviewing.current = isReviewing;
  }, [isReviewing]);
  return (
    <>
      <div ref={form} hidden={isReviewing}>
        {children}
      </div>
      {review}
    </>
  );
}

export interface Order {
  actions: Input.Action[];
  /** These five are functions so that they follow a change of language. */
  summary: () => ComponentChildren;
  /** What will not be over once it is signed. */
  notice?: () => string;
  /** Who bears which loss. */
  risk?: () => string;
  /** Without it, the review says that all of the summary does. */
  becomesPublic?: () => string;
  confirm: () => string;
  onDone: (receipt: Receipt) => unknown;
}

interface ReviewProps {
  order: Order;
  onBack: () => void;
  /** Sees a failure before it is shown. */
  onFailure?: (error: unknown) => Promise<void>;
  /** Shown instead of the button, while something stands in the way. */
  obstacle?: ComponentChildren;
}

export function Review({ order, onBack, onFailure, obstacle }: ReviewProps) {
  const [reference] = useState(orderReference);

  async function sign(): Promise<void> {
    const receipt = await send(order.actions, reference).catch(async (error: unknown) => {
      await onFailure?.(error);
      throw error;
    });
    // The order is done, and an old balance on the screen must not make it look failed.
    await refreshMe().catch(() => undefined);
    await order.onDone(receipt);
  }

  return (
    <Card title={t.check} takesFocus>
      {order.summary()}
      {order.notice && <p class="notice waiting">{order.notice()}</p>}
      <div class="notice waiting">
        <h3>{t.becomesPublic}</h3>
        <p>{order.becomesPublic?.() ?? t.allIsPublic}</p>
      </div>
      {order.risk && (
        <div class="notice plain">
          <h3>{t.risk}</h3>
          <p>{order.risk()}</p>
        </div>
      )}
      {obstacle}
      <div class="actions">
        {!obstacle && (
          <TaskButton look="primary" run={sign}>
            {order.confirm()}
          </TaskButton>
        )}
        <button type="button" class="button secondary" onClick={onBack}>
          {t.back}
        </button>
      </div>
    </Card>
  );
}

interface OrderFormProps {
  title: string;
  /** Shown above the fields. */
  about?: ComponentChildren;
  prepare: (entries: Entries) => Order | Promise<Order>;
  /** For an order whose limit is a quote: fetches afresh what the form quotes from. */
  requote?: () => Promise<void>;
  children?: ComponentChildren;
}

export function OrderForm({ title, about, prepare, requote, children }: OrderFormProps) {
  const [{ order, missed }, setState] = useState<{ order?: Order; missed?: unknown }>({});

  // A new price under the same button could be signed by the second click of a double click, so it needs a new review.
  async function followPrice(error: unknown): Promise<void> {
    if (!requote || !isStaleQuote(error)) return;
    await requote();
    setState({ missed: error });
  }

  return (
    <Steps review={order && <Review order={order} onBack={() => setState({})} onFailure={followPrice} />}>
      <Card title={title}>
        {missed !== undefined && (
          <p class="notice waiting" role="alert">
            {explain(missed)} {t.requoted}
          </p>
        )}
        {about}
        <Form submit={t.review} onSubmit={async (entries) => setState({ order: await prepare(entries) })}>
          {children}
        </Form>
      </Card>
    </Steps>
  );
}
