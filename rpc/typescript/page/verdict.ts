// The verdict, in plain words. It shows only what the proof holds.

import type { BadProofError, ProofFlaw } from "../src/errors.js";
import type { Proven } from "../src/verify/proof.js";
import { openPart, totalOf, type Concern, type Loss } from "../src/verify/standing.js";
import { ascending } from "../src/verify/trace.js";
import { card, code, element, facts, written, type Content } from "./dom.js";
import { BOUNCES, counterpart, networks } from "./links.js";
import { origins } from "./origins.js";
import { summarise } from "./subject.js";
import { sourceOf, type Trusted } from "./trust.js";
import { moment, sentence, tonnes } from "./words.js";

/** Its heading takes the focus, so that a screen reader says it and a small screen shows it. */
function banner(tone: "good" | "doubtful" | "bad", title: string, ...content: Content[]): HTMLElement {
  return element(`section.card.${tone}`, Object.assign(element("h2", title), { id: "verdict", tabIndex: -1 }), content);
}

function describeConcern(concern: Concern): Content {
  switch (concern.type) {
    case "certificate_revoked":
      return [`Certificate ${concern.certificate} is revoked: `, written(concern.reason)];
    case "mass_id_revoked":
      return ["The batch ", code(concern.mass_id), " is revoked: ", written(concern.reason)];
    case "mass_id_rejected":
      return ["A verifier rejected the batch ", code(concern.mass_id), " on the rule ", written(concern.rule), concern.reason && [": ", written(concern.reason)]];
    case "audit_failed":
      return ["The batch ", code(concern.mass_id), " failed its audit."];
    case "project_withdrawn":
      return [`The endorsement of project ${concern.project} was withdrawn: `, written(concern.reason)];
    case "pending_at_source":
      return `The registry that certificate ${concern.certificate} came from has yet to retire these credits.`;
    case "superseded":
      return `The custodian has since made commitment ${concern.by}, which claims the same holdings.`;
    case "pending_at_home":
      return `The retirement is pending: the credits’ home, over link ${concern.link}, has yet to confirm it.`;
    case "refused_at_home":
      return `The credits’ home, over link ${concern.link}, refused to retire them: ${BOUNCES[concern.why]}.`;
    case "link_frozen":
      return [`Link ${concern.link} is frozen, so nothing more is heard from the credits’ home: `, written(concern.reason)];
  }
}

function describeLoss(loss: Loss): string {
  const lost = `${tonnes(loss.revoked)} of this retirement came from certificate ${loss.certificate}, which is revoked.`;
  if (loss.replaced_by.length === 0) return `${lost} Nothing has replaced it.`;
  // Two covers may draw on one certificate.
  const takenFrom = (id: number) => totalOf(loss.replaced_by.filter(({ certificate }) => certificate === id));
  const certificates = ascending(loss.replaced_by.map(({ certificate }) => certificate));
  const by = new Intl.ListFormat("en").format(certificates.map((id) => `${tonnes(takenFrom(id))} of certificate ${id}`));
  const open = openPart(loss);
  return `${lost} The registry cancelled ${by} in its place, which ${open === 0n ? "covers it in full" : `leaves ${tonnes(open)} uncovered`}.`;
}

/** The size of the trouble, so that the revocation of a small part does not read as that of the whole. */
function tally({ trace, losses }: Proven): Content {
  if (!trace.retirement || losses.length === 0) return null;
  const revoked = totalOf(losses.map((loss) => ({ amount: loss.revoked })));
  const open = losses.reduce((sum, loss) => sum + openPart(loss), 0n);
  const figures = facts(
    ["Retired", tonnes(trace.retirement.amount)],
    ["Revoked since", tonnes(revoked)],
    ["Replaced", tonnes(revoked - open)],
    ["Not replaced", tonnes(open)],
  );
  return element("div.tally", figures);
}

export function authentic(proven: Proven, trust: Trusted, file: string): Content {
  const { header, concerns, losses, trace } = proven;
  const { claim, details } = summarise(proven);
  const otherReceipt = counterpart(trace);
  const isGood = concerns.length === 0;
  return [
    banner(
      isGood ? "good" : "doubtful",
      isGood ? "Authentic, and in good standing" : "Authentic, but not in good standing",
      element("p.claim", claim),
      otherReceipt && element("p", otherReceipt),
      tally(proven),
      !isGood && element("ul", concerns.map((concern) => element("li", describeConcern(concern)))),
      element(
        "p",
        element("strong", "Compare this with what is printed."),
        [" A PDF’s pages can be altered, so all that is shown here comes from the proof in ", written(file), "."],
      ),
      facts(
        ["As of", `${moment(header.time)}, block ${header.height}. A later revocation shows only in a later proof.`],
        ["Signed by", ["The validators of ", written(trust.genesis.name), ", according to the genesis from ", sourceOf(trust), "."]],
      ),
    ),
    losses.length > 0 && card("Revocation and cover", losses.map((loss) => element("p", describeLoss(loss)))),
    networks(proven, trust.genesis),
    details,
    origins(trace),
  ];
}

const ASK_AGAIN = "Do not rely on it. Ask whoever sent it for the original file, or download it from the registry.";

function describeFlaw(flaw: ProofFlaw, { genesis }: Trusted): [title: string, finding: Content, advice: string] {
  switch (flaw) {
    case "unreadable":
      return ["No proof was found", "holds no proof that this page can read.", "Do not rely on it. Choose a certificate’s original PDF, or its proof file."];
    case "other_chain":
      return [
        "Not valid on this chain",
        ["is not from ", written(genesis.name), ", the chain that is trusted here. It names a chain with another id."],
        "If you expected another registry, choose its genesis file below. Get that from a member of the registry, never from whoever sent this file.",
      ];
    case "not_certified":
      return ["Not valid", ["lacks the signatures of the validators of ", written(genesis.name), "."], ASK_AGAIN];
    case "altered":
      return ["Not valid", "has been altered. It says something that the registry did not record.", ASK_AGAIN];
    case "incomplete":
      return ["Not valid", "leaves out a record that the check needs.", ASK_AGAIN];
  }
}

export function notValid({ flaw, message }: BadProofError, trust: Trusted, file: string): Content {
  const [title, finding, advice] = describeFlaw(flaw, trust);
  return banner(
    "bad",
    title,
    element("p.claim", "The file ", element("strong", written(file)), " ", finding),
    element("p", advice),
    facts(["In detail", written(sentence(message))]),
  );
}

export function notChecked(reason: string, ...advice: Content[]): Content {
  return banner("doubtful", "Not checked", element("p", written(sentence(reason)), " ", advice));
}
