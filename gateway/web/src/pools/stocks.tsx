import type { Json } from "daucus-client";
import { countryName } from "../language/countries";
import { tonnes } from "../language/figures";
import { words } from "../language/words";
import { mirrors } from "../store/mirrors";
import { Disclosure } from "../ui/card";
import { Table } from "../ui/table";

const t = words({
  title: ["What it holds", "O que ele contém"],
  empty: ["It holds no credits that can be redeemed.", "Ele não tem créditos que possam ser resgatados."],
  vintage: ["Vintage", "Safra"],
  origin: ["Origin", "Origem"],
  source: ["Issued under", "Emitido sob"],
  amount: ["Amount", "Quantidade"],
  removal: (project: number) => [`Removal project ${project}`, `Projeto de remoção ${project}`],
  bridged: (standard: string, project: number) => [`${standard} project ${project}`, `Projeto ${project} do ${standard}`],
  more: (others: number) => [`${others} more`, `Mais ${others}`],
});

const STANDARDS: Record<Json.Numbering["type"], string> = { verra: "Verra VCS", gold_standard: "Gold Standard", cdm: "Gold Standard CER" };
const MOST_UNFOLDED = 5;

function sourceOf(provenance: Json.Provenance): string {
  switch (provenance.type) {
    case "methodology":
      return `${provenance.methodology.name}@${provenance.methodology.version}`;
    case "project":
      return t.removal(provenance.project);
    case "registry":
      return t.bridged(STANDARDS[provenance.numbering.type], provenance.numbering.project);
    case "link":
      return mirrors.overLink(provenance.link);
  }
}

function Rows({ stocks }: { stocks: Json.PoolStock[] }) {
  return (
    <Table
      rows={stocks}
      empty={t.empty}
      columns={[
        { label: t.vintage, cell: ({ vintage }) => vintage },
        { label: t.origin, cell: ({ country }) => countryName(country) },
        { label: t.source, cell: ({ provenance }) => sourceOf(provenance) },
        { label: t.amount, cell: ({ amount }) => tonnes(amount), isFigure: true },
      ]}
    />
  );
}

/** A pool's unrevoked credits, oldest vintage first. */
export function Stocks({ of: stocks }: { of: Json.PoolStock[] }) {
  const others = stocks.slice(MOST_UNFOLDED);
  return (
    <div>
      <h3>{t.title}</h3>
      <Rows stocks={stocks.slice(0, MOST_UNFOLDED)} />
      {others.length > 0 && (
        <Disclosure summary={t.more(others.length)}>
          <Rows stocks={others} />
        </Disclosure>
      )}
    </div>
  );
}
