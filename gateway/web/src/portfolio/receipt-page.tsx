import { parseAmount } from "daucus-client";
import { download } from "../gateway/files";
import { inExplorer } from "../gateway/site";
import { count, decimal, moment, tonnes } from "../language/figures";
import { units } from "../language/terms";
import { wordFor, words } from "../language/words";
import { dedicationFacts } from "../store/dedication";
import { Facts } from "../ui/card";
import { Loaded, useLoad } from "../ui/loading";
import { Page } from "../ui/page";
import { Table } from "../ui/table";
import { TaskButton } from "../ui/task";
import { getPortfolio, type RetirementReceipt } from "./api";

const t = words({
  title: ["Retirement certificate", "Certificado de aposentadoria"],
  number: (id: number) => [`Retirement ${id}`, `Aposentadoria ${id}`],
  retiredFor: (beneficiary: string) => [`Retired for ${beneficiary}`, `Em nome de ${beneficiary}`],
  credits: ["Credits", "Créditos"],
  date: ["Date", "Data"],
  source: ["Source certificate", "Certificado de origem"],
  serials: ["Serial numbers", "Números de série"],
  amount: ["Amount", "Quantidade"],
  revoked: (amount: string) => [
    `${amount} of these credits were later revoked, and have not been replaced.`,
    `Destes créditos, ${amount} foram revogadas depois e ainda não foram repostas.`,
  ],
  pending: [
    "The registry that these credits came from has yet to confirm their retirement.",
    "O registro de onde vieram estes créditos ainda não confirmou a aposentadoria.",
  ],
  pdf: ["Download the PDF", "Baixar o PDF"],
  trace: ["Trace it in the explorer", "Rastrear no explorador"],
  notListed: ["This is not among your latest certificates.", "Este não está entre seus certificados mais recentes."],
});

function Certificate({ retirement, unit, revoked, pending_at_source }: RetirementReceipt) {
  const { id, amount, symbol, at, dedication, lines } = retirement;
  const [, ...particulars] = dedicationFacts(dedication);
  return (
    <article class="card certificate">
      <div class="seal">
        <img src="/icon.svg" alt="" width={44} height={44} />
        <p class="hint">{t.number(id)}</p>
        <h2>
          {decimal(amount)} {wordFor(units, unit)}
        </h2>
        <p>{t.retiredFor(dedication.beneficiary)}</p>
      </div>
      {parseAmount(revoked) > 0n && <p class="notice bad">{t.revoked(tonnes(revoked))}</p>}
      {pending_at_source && <p class="notice waiting">{t.pending}</p>}
      <div class="actions">
        <TaskButton look="primary" run={() => download(`receipts/${id}/certificate.pdf`, `certificate-${id}.pdf`)}>
          {t.pdf}
        </TaskButton>
        <a class="button secondary" href={inExplorer(`retirement/${id}`)}>
          {t.trace}
        </a>
      </div>
      <Facts of={[[t.credits, symbol], [t.date, moment(at)], ...particulars]} />
      <Table
        rows={lines}
        columns={[
          { label: t.source, cell: ({ certificate }) => certificate },
          { label: t.serials, cell: ({ first_serial, last_serial }) => `${count(first_serial)} – ${count(last_serial)}` },
          { label: t.amount, cell: (line) => tonnes(line.amount), isFigure: true },
        ]}
      />
    </article>
  );
}

export function ReceiptPage({ id }: { id: number }) {
  const load = useLoad(async () => (await getPortfolio()).receipts.find(({ retirement }) => retirement.id === id) ?? null);
  const notListed = (
    <p class="card">
      {t.notListed} <a href={inExplorer(`retirement/${id}`)}>{t.trace}</a>
    </p>
  );
  return (
    <Page title={t.title} isNarrow>
      <Loaded from={load}>{(receipt) => (receipt ? <Certificate {...receipt} /> : notListed)}</Loaded>
    </Page>
  );
}
