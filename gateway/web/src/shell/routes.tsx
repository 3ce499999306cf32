import type { ComponentChildren } from "preact";
import { AccountPage } from "../account/account-page";
import { Gate } from "../account/gate";
import { InvitationPage, JoinPage } from "../account/join-page";
import { LostDevicePage } from "../account/lost-device-page";
import { session, type Desk } from "../account/session";
import { SignInPage } from "../account/sign-in";
import { CouncilPage } from "../desks/council/council-page";
import { IntegratorPage } from "../desks/integrator/integrator-page";
import { RegistrarPage } from "../desks/registrar/registrar-page";
import { TreasurerPage } from "../desks/treasurer/treasurer-page";
import { VerifierPage } from "../desks/verifier/verifier-page";
import { site } from "../gateway/site";
import { words } from "../language/words";
import { LoanPage } from "../loans/loan-page";
import { LoansPage } from "../loans/loans-page";
import { route } from "../navigation";
import { PayoutsPage } from "../payouts/payouts-page";
import { PoolPage } from "../pools/pool-page";
import { PoolsPage } from "../pools/pools-page";
import { DisposalPage, isDisposal } from "../portfolio/disposal-page";
import { PortfolioPage } from "../portfolio/portfolio-page";
import { ReceiptPage } from "../portfolio/receipt-page";
import { BuyPage } from "../store/buy-page";
import { FundsPage } from "../store/funds";
import { StorePage } from "../store/store-page";
import { Page } from "../ui/page";

const t = words({
  notFound: ["No such page", "Página não encontrada"],
  notYours: ["This desk is not yours", "Esta área não é sua"],
  noRole: ["Your account does not have this role in the registry.", "Sua conta não tem esta função no registro."],
  signInFirst: ["Sign in to continue", "Entre para continuar"],
  notMember: ["Your account is not open yet", "Sua conta ainda não foi aberta"],
  noMarkets: ["No pools or loans here yet", "Ainda não há pools nem empréstimos"],
  oldProtocol: [
    "This registry still runs protocol 1. Pools, swaps and loans come with protocol 2, once its council upgrades it.",
    "Este registro ainda usa o protocolo 1. Pools, trocas e empréstimos chegam com o protocolo 2, quando o conselho o atualizar.",
  ],
  toStore: ["Go to the store", "Ir para a loja"],
});

function DeadEnd({ title, lead }: { title: string; lead?: string }) {
  return (
    <Page title={title} lead={lead} isNarrow>
      <p class="card">
        <a href="#/store">{t.toStore}</a>
      </p>
    </Page>
  );
}

/** Whoever may not see the page yet gets the next step in its place, and then the page. The gateway checks for itself. */
function Guarded({ needs, children }: { needs: "session" | "membership" | Desk; children: ComponentChildren }) {
  const me = session.value?.me;
  if (!me || (needs !== "session" && me.status !== "member")) {
    return (
      <Page title={me ? t.notMember : t.signInFirst} isNarrow>
        <Gate />
      </Page>
    );
  }
  if (needs !== "session" && needs !== "membership" && !me.desks.includes(needs)) return <DeadEnd title={t.notYours} lead={t.noRole} />;
  // The key keeps one account's data from showing under the next.
  return <div key={me.address}>{children}</div>;
}

const guard = (needs: Parameters<typeof Guarded>[0]["needs"], page: ComponentChildren) => <Guarded needs={needs}>{page}</Guarded>;

const ofMarkets = (page: ComponentChildren) => (site.protocol > 1 ? guard("membership", page) : <DeadEnd title={t.noMarkets} lead={t.oldProtocol} />);

export function CurrentPage() {
  const [page, part = "", subject = ""] = route.value;
  switch (page) {
    case "":
    case "store":
      return part ? <BuyPage offerId={Number(part)} /> : <StorePage />;
    case "sign-in":
      return <SignInPage />;
    case "join":
      return <JoinPage />;
    case "invitation":
      return <InvitationPage token={part} />;
    case "account":
      return part === "lost-device" ? guard("membership", <LostDevicePage />) : guard("session", <AccountPage />);
    case "funds":
      return guard("membership", <FundsPage />);
    case "portfolio":
      return guard("membership", isDisposal(part) ? <DisposalPage kind={part} symbol={subject} /> : <PortfolioPage />);
    case "receipts":
      return guard("membership", <ReceiptPage id={Number(part)} />);
    case "pools":
      return ofMarkets(part ? <PoolPage name={part} section={subject} /> : <PoolsPage />);
    case "loans":
      return ofMarkets(/^\d{1,15}$/.test(part) ? <LoanPage id={Number(part)} /> : <LoansPage section={part} />);
    case "payouts":
      return guard("membership", <PayoutsPage />);
    case "registrar":
      return guard(page, <RegistrarPage section={part} />);
    case "treasurer":
      return guard(page, <TreasurerPage section={part} />);
    case "verifier":
      return guard(page, <VerifierPage />);
    case "council":
      return guard(page, <CouncilPage />);
    case "integrator":
      return guard(page, <IntegratorPage />);
    default:
      return <DeadEnd title={t.notFound} />;
  }
}
