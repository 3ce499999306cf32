import { parseAmount } from "daucus-client";
import { signedIn } from "../account/session";
import { inExplorer, site } from "../gateway/site";
import { count, day, tonnes, usdc } from "../language/figures";
import { words } from "../language/words";
import { getPools, type PoolView } from "../pools/api";
import { Badge, Card, Figures } from "../ui/card";
import { Loaded, useLoad } from "../ui/loading";
import { Page } from "../ui/page";
import { Table } from "../ui/table";
import { getPortfolio, type Portfolio, type RetirementReceipt } from "./api";
import { Holdings } from "./holdings";
import { OwnOffers } from "./own-offers";
import { Stakes } from "./stakes";

const t = words({
  title: ["Portfolio", "Carteira"],
  balance: ["Balance", "Saldo"],
  certificates: ["Retirement certificates", "Certificados de aposentadoria"],
  noHoldings: ["You hold no credits.", "Você não possui créditos."],
  toStore: ["Go to the store", "Ir para a loja"],
  noReceipts: ["You have retired nothing yet.", "Você ainda não aposentou nada."],
  older: ["See older ones in the explorer", "Ver os mais antigos no explorador"],
  certificate: ["Certificate", "Certificado"],
  number: (id: number) => [`Retirement ${id}`, `Aposentadoria ${id}`],
  date: ["Date", "Data"],
  beneficiary: ["Beneficiary", "Beneficiário"],
  credits: ["Credits", "Créditos"],
  amount: ["Amount", "Quantidade"],
  pending: ["Pending", "Pendente"],
  revoked: (amount: string) => [`${amount} revoked`, `Revogado: ${amount}`],
});

function ReceiptLink({ retirement: { id }, revoked, pending_at_source }: RetirementReceipt) {
  return (
    <>
      <a href={`#/receipts/${id}`}>{t.number(id)}</a> {parseAmount(revoked) > 0n && <Badge tone="bad">{t.revoked(tonnes(revoked))}</Badge>}{" "}
      {pending_at_source && <Badge tone="waiting">{t.pending}</Badge>}
    </>
  );
}

function Receipts({ receipts, more_receipts }: Portfolio) {
  return (
    <Card title={t.certificates}>
      <Table
        rows={receipts}
        empty={t.noReceipts}
        columns={[
          { label: t.certificate, cell: (receipt) => <ReceiptLink {...receipt} /> },
          { label: t.date, cell: ({ retirement }) => day(retirement.at) },
          { label: t.beneficiary, cell: ({ retirement }) => retirement.dedication.beneficiary },
          { label: t.credits, cell: ({ retirement }) => retirement.symbol },
          { label: t.amount, cell: ({ retirement }) => tonnes(retirement.amount), isFigure: true },
        ]}
      />
      {more_receipts && <a href={inExplorer(`account/${signedIn().me.address}`)}>{t.older}</a>}
    </Card>
  );
}

function Overview({ portfolio, pools, onChange }: { portfolio: Portfolio; pools: PoolView[]; onChange: () => Promise<void> }) {
  const { holdings, offers, receipts, more_receipts } = portfolio;
  const oneOfEachSymbol = [...new Map(holdings.map((holding) => [holding.symbol, holding])).values()];
  return (
    <>
      <Figures
        of={[
          [t.balance, usdc(portfolio.usdc)],
          [t.certificates, count(receipts.length) + (more_receipts ? "+" : "")],
        ]}
      />
      {holdings.length === 0 && (
        <p class="card">
          {t.noHoldings} <a href="#/store">{t.toStore}</a>
        </p>
      )}
      {oneOfEachSymbol.map((holding) => (
        <Holdings key={holding.symbol} of={holding} among={holdings} />
      ))}
      <Stakes among={pools} />
      {offers.length > 0 && <OwnOffers offers={offers} onChange={onChange} />}
      <Receipts {...portfolio} />
    </>
  );
}

export function PortfolioPage() {
  const load = useLoad(() => Promise.all([getPortfolio(), site.protocol > 1 ? getPools() : []]), [signedIn().me.usdc]);
  return (
    <Page title={t.title}>
      <Loaded from={load}>{([portfolio, pools]) => <Overview portfolio={portfolio} pools={pools} onChange={load.reload} />}</Loaded>
    </Page>
  );
}
