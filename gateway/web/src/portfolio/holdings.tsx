import { signedIn } from "../account/session";
import { inExplorer } from "../gateway/site";
import { countryName } from "../language/countries";
import { tonnes } from "../language/figures";
import { benefits } from "../language/terms";
import { words } from "../language/words";
import { mirrors } from "../store/mirrors";
import { Badge, Card } from "../ui/card";
import { Table } from "../ui/table";
import { usableAmount, type Holding } from "./api";
import { disposalNames } from "./disposal-page";

const t = words({
  usable: (amount: string) => [`${amount} to use`, `${amount} para usar`],
  certificate: ["Certificate", "Certificado"],
  number: (id: number) => [`No. ${id}`, `Nº ${id}`],
  methodology: ["Methodology", "Metodologia"],
  origin: ["Origin", "Origem"],
  vintage: ["Vintage", "Safra"],
  status: ["Status", "Situação"],
  amount: ["Amount", "Quantidade"],
  held: ["Held", "Em carteira"],
  onSale: ["On sale", "À venda"],
  pledged: (loan: string) => [`Pledged in loan ${loan}`, `Garantia do empréstimo ${loan}`],
  setAside: ["Set aside", "Reservado"],
  revoked: ["Revoked", "Revogado"],
});

function Status({ of: { holder, revoked } }: { of: Holding }) {
  const [, loan] = /^loan:(\d+)$/.exec(holder) ?? [];
  if (loan) {
    return (
      <>
        <a class="badge waiting" href={`#/loans/${loan}`}>
          {t.pledged(loan)}
        </a>{" "}
        {revoked && <Badge tone="bad">{t.revoked}</Badge>}
      </>
    );
  }
  if (revoked) return <Badge tone="bad">{t.revoked}</Badge>;
  if (holder === signedIn().me.address) return <Badge tone="good">{t.held}</Badge>;
  return <Badge tone="waiting">{holder.startsWith("offer:") ? t.onSale : t.setAside}</Badge>;
}

/** All the account's credits of one symbol. */
export function Holdings({ of: { symbol, benefit, link }, among }: { of: Holding; among: Holding[] }) {
  const holdings = among.filter((holding) => holding.symbol === symbol);
  const usable = usableAmount(holdings);
  return (
    <Card title={`${benefits[benefit]} · ${symbol}`} badge={<strong>{t.usable(tonnes(usable))}</strong>}>
      {link && <p class="hint">{mirrors.overLink(link)}</p>}
      <Table
        rows={holdings}
        columns={[
          { label: t.certificate, cell: ({ certificate }) => <a href={inExplorer(`certificate/${certificate}`)}>{t.number(certificate)}</a> },
          { label: t.methodology, cell: ({ standard }) => standard },
          { label: t.origin, cell: ({ country }) => countryName(country) },
          { label: t.vintage, cell: ({ vintage }) => vintage },
          { label: t.status, cell: (holding) => <Status of={holding} /> },
          { label: t.amount, cell: ({ amount }) => tonnes(amount), isFigure: true },
        ]}
      />
      {usable > 0n && (
        <div class="actions">
          {Object.entries(disposalNames).map(([kind, name]) => (
            <a key={kind} class={`button ${kind === "retire" ? "primary" : "secondary"}`} href={`#/portfolio/${kind}/${symbol}`}>
              {name}
            </a>
          ))}
        </div>
      )}
    </Card>
  );
}
