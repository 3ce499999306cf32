// The verdict, in plain words. It shows only what the proof holds.

import type { Proven } from "../src/verify/proof.js";
import { openPart, type Concern, type Loss } from "../src/verify/standing.js";
import { card, code, element, written, type Content } from "./dom.js";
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
  }
}

function describeLoss(loss: Loss): string {
  const lost = `${tonnes(loss.revoked)} of this retirement came from certificate ${loss.certificate}, which is revoked.`;
  if (loss.replaced_by.length === 0) return `${lost} Nothing has replaced it.`;
  const by = new Intl.ListFormat("en").format(loss.replaced_by.map((line) => `${tonnes(line.amount)} of certificate ${line.certificate}`));
  const open = openPart(loss);
  return `${lost} The registry cancelled ${by} in its place, which ${open === 0n ? "covers it in full" : `leaves ${tonnes(open)} uncovered`}.`;
}

export function authentic(proven: Proven, trust: Trusted, file: string): Content {
  const { header, concerns, losses, trace } = proven;
  const { claim, details } = summarise(proven);
  const isGood = concerns.length === 0;
  return [
    banner(
      isGood ? "good" : "doubtful",
      isGood ? "Authentic, and in good standing" : "Authentic, but not in good standing",
      element("p.claim", claim),
      !isGood && element("ul", concerns.map((concern) => element("li", describeConcern(concern)))),
      element("p", element("strong", "Compare this with what is printed."), " A PDF’s pages can be altered. All that is shown here comes from the proof in ", written(file), "."),
      element("p", `This is as of ${moment(header.time)}, block ${header.height}. A later revocation shows only in a later proof.`),
      element("p", "The validators of ", written(trust.genesis.name), " signed it, according to the genesis from ", sourceOf(trust), "."),
    ),
    losses.length > 0 && card("Revocation and cover", losses.map((loss) => element("p", describeLoss(loss)))),
    details,
    origins(trace),
  ];
}

export function notValid(reason: string, file: string): Content {
  return banner(
    "bad",
    "Not valid",
    element("p.claim", "The file ", written(file), " proves nothing on the chain that is trusted here."),
    element("p", written(sentence(reason))),
    element("p", "Do not rely on it. Ask whoever sent it for the original file, and check which chain is trusted, below."),
  );
}

export function notChecked(reason: string, ...advice: Content[]): Content {
  return banner("doubtful", "Not checked", element("p", written(sentence(reason)), " ", advice));
}
