import { parseAmount, type Json } from "daucus-client";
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
  pendingAtHome: [
    "This retirement is pending until the credits' home network confirms it and gives them serial numbers.",
    "Esta aposentadoria está pendente até que a rede de origem dos créditos a confirme e atribua os números de série.",
  ],
  refusedAtHome: [
    "The credits' home network refused to retire them, so this receipt cannot be relied on.",
    "A rede de origem dos créditos recusou-se a aposentá-los, portanto este recibo não é confiável.",
  ],
  serialsAtHome: [
    "The serial numbers are those of the credits' home network. The PDF and the explorer show them once it has given them.",
    "Os números de série são os da rede de origem dos créditos. O PDF e o explorador os mostram assim que ela os atribui.",
  ],
  pdf: ["Download the PDF", "Baixar o PDF"],
  trace: ["Trace it in the explorer", "Rastrear no explorador"],
  notListed: ["This is not among your latest certificates.", "Este não está entre seus certificados mais recentes."],
});

function Certificate({ retirement, unit, revoked, pending_at_source, at_home }: RetirementReceipt) {
  const { id, amount, symbol, at, dedication, lines } = retirement;
  const [, ...particulars] = dedicationFacts(dedication);
  const isFromAfar = at_home !== null;
  const serials = { label: t.serials, cell: ({ first_serial, last_serial }: Json.RetiredLine) => `${count(first_serial)} – ${count(last_serial)}` };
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
      {at_home?.type === "bounced" ? (
        <p class="notice bad">{t.refusedAtHome}</p>
      ) : (
        pending_at_source && <p class="notice waiting">{at_home?.type === "pending" ? t.pendingAtHome : t.pending}</p>
      )}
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
          ...(isFromAfar ? [] : [serials]),
          { label: t.amount, cell: (line) => tonnes(line.amount), isFigure: true },
        ]}
      />
      {isFromAfar && <p class="hint">{t.serialsAtHome}</p>}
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
