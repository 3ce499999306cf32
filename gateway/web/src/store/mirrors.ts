// Mirrors stand for credits whose home is a linked network. Only their home can finish retiring them.

import { eventsOf, type Receipt } from "daucus-client";
import { words } from "../language/words";

export const mirrors = words({
  home: ["Home network", "Rede de origem"],
  overLink: (link: string) => [`Another network, over link ${link}`, `Outra rede, pela conexão ${link}`],
  willBePending: [
    "These credits come from another network. Their retirement is pending until that network confirms it and gives them serial numbers. Even while pending, it cannot be undone.",
    "Estes créditos vêm de outra rede. A aposentadoria fica pendente até que essa rede a confirme e atribua os números de série. Mesmo pendente, ela não pode ser desfeita.",
  ],
});

/** The notice for an order whose rehearsal retired mirrors. */
export function noticeOfHome(rehearsal: Receipt): (() => string) | undefined {
  return eventsOf(rehearsal, "packet_sent").some(({ packet }) => packet.payload.type === "retire") ? () => mirrors.willBePending : undefined;
}
