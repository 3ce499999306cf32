// The two steps of anything that cannot be undone: a form, and then a review of just what will be signed.

import type { Input, Receipt } from "daucus-client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { refreshMe } from "../account/session";
import { orderReference, send } from "../chain/send";
import { words } from "../language/words";
import { Card } from "./card";
import type { Entries } from "./entries";
import { Form } from "./form";
import { TaskButton } from "./task";

const t = words({
  review: ["Review", "Revisar"],
  check: ["Check before you sign", "Confira antes de assinar"],
  back: ["Back", "Voltar"],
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
  /** These three are functions so that they follow a change of language. */
  summary: () => ComponentChildren;
  becomesPublic: () => string;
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
      <div class="notice waiting">
        <h3>{t.becomesPublic}</h3>
        <p>{order.becomesPublic()}</p>
      </div>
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
  children: ComponentChildren;
}

export function OrderForm({ title, about, prepare, children }: OrderFormProps) {
  const [order, setOrder] = useState<Order | null>(null);
  return (
    <Steps review={order && <Review order={order} onBack={() => setOrder(null)} />}>
      <Card title={title}>
        {about}
        <Form submit={t.review} onSubmit={async (entries) => setOrder(await prepare(entries))}>
          {children}
        </Form>
      </Card>
    </Steps>
  );
}
