import { get } from "../../gateway/http";
import { decimal } from "../../language/figures";
import { words } from "../../language/words";
import { Figures } from "../../ui/card";
import { Loaded, useLoad } from "../../ui/loading";
import { Page } from "../../ui/page";
import { ProposalCard, type Motion } from "./proposal-card";

const t = words({
  title: ["Council", "Conselho"],
  lead: [
    "A vote is public, counts all your GOV, and locks it until the proposal closes. There is no vote against.",
    "O voto é público, conta todo o seu GOV e o bloqueia até a proposta ser encerrada. Não há voto contra.",
  ],
  yours: ["Your GOV", "Seu GOV"],
  all: ["All GOV", "GOV total"],
  none: ["There are no proposals.", "Não há propostas."],
});

export function CouncilPage() {
  const load = useLoad(() => get<{ gov: string; supply: string; proposals: Motion[] }>("council/proposals"));
  return (
    <Page title={t.title} lead={t.lead} isNarrow>
      <Loaded from={load}>
        {({ gov, supply, proposals }) => (
          <>
            <Figures
              of={[
                [t.yours, decimal(gov)],
                [t.all, decimal(supply)],
              ]}
            />
            {proposals.length === 0 && <p class="card">{t.none}</p>}
            {proposals.map((motion) => (
              <ProposalCard key={motion.proposal.id} motion={motion} onChange={load.reload} />
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}
