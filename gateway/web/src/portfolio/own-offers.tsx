import { send } from "../chain/send";
import { tonnes, usdc } from "../language/figures";
import { wordFor, words } from "../language/words";
import { Badge, Card } from "../ui/card";
import { announce } from "../ui/news";
import { Table } from "../ui/table";
import { TaskButton } from "../ui/task";
import type { OwnOffer } from "./api";

const t = words({
  title: ["Your offers", "Suas ofertas"],
  credits: ["Credits", "Créditos"],
  price: ["Price a tonne", "Preço por tonelada"],
  left: ["Left", "Restante"],
  status: ["Status", "Situação"],
  action: ["Action", "Ação"],
  close: ["Close the offer", "Encerrar a oferta"],
  closed: ["The offer is closed, and what it had left is back with you.", "A oferta foi encerrada, e o que restava voltou para você."],
});

const statuses = words({
  open: ["Open", "Aberta"],
  expired: ["Expired", "Expirada"],
  sold_out: ["Sold out", "Esgotada"],
  below_floor: ["Below the lowest price allowed", "Abaixo do preço mínimo"],
  seller_frozen: ["Account frozen", "Conta congelada"],
  paused: ["Registry paused", "Registro pausado"],
  revoked: ["Revoked", "Revogada"],
  on_hold: ["On hold", "Suspensa"],
});

export function OwnOffers({ offers, onChange }: { offers: OwnOffer[]; onChange: () => Promise<void> }) {
  async function close(offer: number): Promise<void> {
    await send([{ type: "close_offer", offer }]);
    await onChange();
    announce(t.closed);
  }
  return (
    <Card title={t.title}>
      <Table
        rows={offers}
        keyOf={({ id }) => id}
        columns={[
          { label: t.credits, cell: ({ symbol }) => symbol },
          { label: t.price, cell: ({ price }) => usdc(price) },
          { label: t.left, cell: ({ remaining, available }) => tonnes(remaining ?? available) },
          { label: t.status, cell: ({ status }) => <Badge tone={status === "open" ? "good" : "past"}>{wordFor(statuses, status)}</Badge> },
          { label: t.action, cell: ({ id }) => <TaskButton run={() => close(id)}>{t.close}</TaskButton> },
        ]}
      />
    </Card>
  );
}
