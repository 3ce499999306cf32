import { parseAmount, type Json } from "daucus-client";
import { send } from "../../chain/send";
import { decimal, moment } from "../../language/figures";
import { words } from "../../language/words";
import { Badge, Card, Facts, type Tone } from "../../ui/card";
import { announce } from "../../ui/news";
import { TaskButton } from "../../ui/task";

const t = words({
  changes: ["What it would change", "O que ela mudaria"],
  support: ["Support", "Apoio"],
  supportOf: (support: string, needed: string) => [`${support} GOV, of ${needed} needed`, `${support} GOV, de ${needed} necessários`],
  proposer: ["Proposed by", "Proposta por"],
  made: ["Made", "Criada em"],
  votingEnds: ["Voting ends", "Fim da votação"],
  executable: ["Can be executed from", "Executável a partir de"],
  youVoted: ["You voted for this.", "Você votou a favor."],
  vote: ["Vote for it", "Votar a favor"],
  unvote: ["Take my vote back", "Retirar meu voto"],
  execute: ["Execute it", "Executar"],
  voted: ["Your vote is counted.", "Seu voto foi contado."],
  unvoted: ["Your vote was taken back.", "Seu voto foi retirado."],
  executed: ["The proposal was executed.", "A proposta foi executada."],
});

const statuses: Record<Json.ProposalStatus, string> = words({
  voting: ["Voting", "Em votação"],
  timelocked: ["Passed, waiting", "Aprovada, em espera"],
  executable: ["Ready to execute", "Pronta para executar"],
  executed: ["Executed", "Executada"],
  cancelled: ["Cancelled", "Cancelada"],
  expired: ["Expired", "Expirada"],
});

const TONES: Record<Json.ProposalStatus, Tone> = { voting: "waiting", timelocked: "waiting", executable: "good", executed: "good", cancelled: "past", expired: "past" };

export interface Motion {
  proposal: Json.Proposal;
  status: Json.ProposalStatus;
  made_at: string;
  /** Each change in the chain's own words, which the proposer's title need not agree with. */
  changes: { words: string; terms: string[] }[];
  has_voted: boolean;
}

function Changes({ changes }: Pick<Motion, "changes">) {
  return (
    <ol lang="en">
      {changes.map(({ words, terms }, index) => (
        <li key={index}>
          <p class="sentence">{words}</p>
          {terms.length > 0 && <p class="hint written">{terms.join("\n")}</p>}
        </li>
      ))}
    </ol>
  );
}

export function ProposalCard({ motion, onChange }: { motion: Motion; onChange: () => Promise<void> }) {
  const { proposal, status, made_at, changes, has_voted } = motion;
  const { id, title, description, support, needed, proposer, voting_ends_at, executable_at } = proposal;
  const isOpen = status === "voting" || status === "timelocked" || status === "executable";

  async function act(type: "cast_vote" | "withdraw_vote" | "execute_proposal", news: string): Promise<void> {
    await send([{ type, proposal: id }]);
    await onChange();
    announce(news);
  }

  return (
    <Card title={`${id}. ${title}`} badge={<Badge tone={TONES[status]}>{statuses[status]}</Badge>}>
      {description && <p class="written">{description}</p>}
      <h3>{t.changes}</h3>
      <Changes changes={changes} />
      <progress aria-label={t.support} max={100} value={Number((parseAmount(support) * 100n) / (parseAmount(needed) || 1n))} />
      <Facts
        of={[
          [t.support, t.supportOf(decimal(support), decimal(needed))],
          [t.proposer, <code>{proposer}</code>],
          [t.made, moment(made_at)],
          [t.votingEnds, status === "voting" && moment(voting_ends_at)],
          [t.executable, isOpen && executable_at && moment(executable_at)],
        ]}
      />
      {isOpen && has_voted && <p class="notice good">{t.youVoted}</p>}
      {isOpen && (
        <div class="actions">
          {status === "executable" && (
            <TaskButton look="primary" run={() => act("execute_proposal", t.executed)}>
              {t.execute}
            </TaskButton>
          )}
          <TaskButton look={has_voted ? "secondary" : "primary"} run={() => (has_voted ? act("withdraw_vote", t.unvoted) : act("cast_vote", t.voted))}>
            {has_voted ? t.unvote : t.vote}
          </TaskButton>
        </div>
      )}
    </Card>
  );
}
