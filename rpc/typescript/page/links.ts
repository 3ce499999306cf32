// What a proof says of another network: a mirror's home, the other receipt, and whose validators are trusted.

import type { Bounce, Link, Mirror, Source } from "../src/generated/json.js";
import type { Genesis } from "../src/verify/genesis.js";
import { linesAtHome, linkNamed } from "../src/verify/mirrors.js";
import type { Proven } from "../src/verify/proof.js";
import type { Trace } from "../src/verify/trace.js";
import { card, code, element, facts, written, type Content } from "./dom.js";
import { country, day, duration, figure, moment, span } from "./words.js";

export const BOUNCES: Record<Bounce, string> = {
  unknown_receiver: "the receiver has no account",
  frozen_receiver: "the receiver’s account is frozen",
  barred_receiver: "the receiver’s country is barred",
  symbol_not_taken: "the link does not take that symbol",
  over_cap: "the link is at its cap",
  revoked: "a certificate is revoked",
  over_escrow: "the link’s escrow does not hold that much",
  unsound: "the request is not sound",
  displaced: "another request had taken its number",
};

/** The network that a link leads to. */
const networkOver = (trace: Trace, link: string) => written(linkNamed(trace, link)?.terms.network ?? link);

function describeSource(source: Source, place: string): Content {
  switch (source.type) {
    case "batch":
      return [
        element("h3", `${figure(source.weight_kg)} kg of `, written(source.subtype)),
        element("p", `From ${place}`, source.subdivision && [" (", written(source.subdivision), ")"], source.ticket && [", ticket ", written(source.ticket)]),
        element("p.muted", "MassID ", code(source.mass_id)),
        source.recycled_at && element("p.muted", `Recycled on ${day(source.recycled_at)}`),
        element("p.muted", "Under ", written(`${source.methodology.name}@${source.methodology.version}`)),
      ];
    case "project":
      return [element("h3", written(source.name)), element("p", written(source.sink), `, in ${place}`), element("p.muted", `For ${span(source.period)}`)];
    case "registry":
      return [
        element("h3", written(source.project_name ?? "Credits from another registry")),
        element("p.muted", "Bridged in at home, with the serials ", code(source.serial)),
      ];
  }
}

export function atHome(trace: Trace, { link, passport }: Mirror): Content {
  return [
    describeSource(passport.source, country(passport.country)),
    passport.labels.map((label) => element("p.muted", written(label))),
    element("p", `Certificate ${passport.certificate} of `, networkOver(trace, link), ", the credits’ home"),
  ];
}

export function serialsAtHome(trace: Trace, mirror: Mirror): Content {
  const lines = linesAtHome(trace, mirror);
  if (lines.length === 0) return element("p.doubtful", "Serials not yet given at home");
  return lines.map((line) => element("p.muted", `Serials ${line.first_serial} to ${line.last_serial} at home`));
}

/** A sentence on the other receipt of a retirement that has two, once that is known. */
export function counterpart(trace: Trace): Content {
  const receipt = trace.linked_receipt;
  if (!receipt || receipt.counterpart === null) return null;
  const network = networkOver(trace, receipt.link);
  return receipt.is_home
    ? [`This only gives serials to retirement ${receipt.counterpart} of `, network, ". That is the beneficiary’s receipt, and reports count only it."]
    : ["The credits’ home, ", network, `, has retired them as its retirement ${receipt.counterpart}. The two receipts are of the same tonnes, and any cover of revoked ones shows only there.`];
}

function lastHeard({ height, time }: Link, now: string): string {
  if (height === 0) return "None since the link was opened or thawed";
  return `Block ${height}, of ${moment(time)}. It was ${duration(Date.parse(now) - Date.parse(time))} old as of this proof.`;
}

const named = (name: string, chain: string) => [element("p", written(name)), element("p", "Chain ", code(chain))];

export function networks({ trace, header }: Proven, genesis: Genesis): Content {
  return trace.links.map((link) =>
    card(
      "This trusts two networks",
      facts(
        ["This one", named(genesis.name, genesis.chain)],
        [`Over link ${link.terms.name}`, named(link.terms.network, link.terms.chain)],
        ["Its last block checked here", lastHeard(link, header.time)],
      ),
      element("p.muted", "This network checked the signatures of the other’s validators. What happened there after that block does not show here."),
    ),
  );
}
