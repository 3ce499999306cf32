import { words } from "../../language/words";
import { Page } from "../../ui/page";
import { Applications } from "./applications";
import { Invitations } from "./invitations";
import { Participants } from "./participants";

const t = words({
  title: ["Registrar's desk", "Área do registrador"],
  applications: ["Applications", "Solicitações"],
  invitations: ["Invitations", "Convites"],
  participants: ["Participants", "Participantes"],
});

export function RegistrarPage({ section }: { section: string }) {
  return (
    <Page
      title={t.title}
      isNarrow
      tabs={[
        ["#/registrar", t.applications],
        ["#/registrar/invitations", t.invitations],
        ["#/registrar/participants", t.participants],
      ]}
    >
      {section === "invitations" ? <Invitations /> : section === "participants" ? <Participants /> : <Applications />}
    </Page>
  );
}
