// The trace: each certificate, and the truckload, project or registry that it came from.

import type { Bridged, Certificate, CustodyEvent, MassIdRecord, RetiredLine, Step } from "../src/generated/json.js";
import { mirrorOf } from "../src/verify/mirrors.js";
import { bridgedOf, isPending, retiredLines, revocationOf, tonneOf, totalOf } from "../src/verify/standing.js";
import type { Trace } from "../src/verify/trace.js";
import { card, code, element, written, type Content } from "./dom.js";
import { atHome, serialsAtHome } from "./links.js";
import { country, day, figure, span, tonnes } from "./words.js";

function describeStep(step: Step): Content {
  switch (step.type) {
    case "pick_up":
      return ["Picked up", step.vehicle && [" by ", written(step.vehicle)]];
    case "weighing":
    case "container_weighing":
      return `Weighed at ${figure(step.gross_kg)} kg gross, ${figure(step.tare_kg)} kg tare`;
    case "net_weighing":
      return `Weighed at ${figure(step.net_kg)} kg net`;
    case "drop_off":
      return "Dropped off";
    case "sorting":
      return `Sorted, with ${figure(step.deducted_kg)} kg taken out`;
    case "recycling":
      return "Recycled";
  }
}

const journey = (events: CustodyEvent[]) => element("ul.muted", events.map(({ at, step }) => element("li", `${day(at)}: `, describeStep(step))));

function truckload(trace: Trace, { batch, revocation }: MassIdRecord): Content {
  const ticket = trace.stories.find(({ mass_id }) => mass_id === batch.id)?.ticket;
  return [
    element("h3", `${figure(batch.weight_kg)} kg of `, written(batch.subtype)),
    element("p", `From ${country(batch.country)}`, batch.subdivision && [" (", written(batch.subdivision), ")"], ticket && [", ticket ", written(ticket)]),
    element("p.muted", "MassID ", code(batch.id)),
    revocation && element("p.bad", `Revoked on ${day(revocation.at)}`),
    journey(batch.events),
  ];
}

function atSource(bridged: Bridged, line: RetiredLine): HTMLElement {
  const serial = (gram: number) => BigInt(bridged.range.first) + tonneOf(gram);
  const serials = `at the source, as serials ${serial(line.first_serial)} to ${serial(line.last_serial)}`;
  return isPending(bridged, line) ? element("p.doubtful", `Pending ${serials}`) : element("p.good", `Retired ${serials}`);
}

function originOf(trace: Trace, certificate: Certificate): Content {
  const { origin } = certificate;
  switch (origin.type) {
    case "mass_id":
      return trace.mass_ids.filter(({ batch }) => batch.id === origin.mass_id).map((record) => truckload(trace, record));
    case "project":
      return trace.projects
        .filter(({ id }) => id === origin.project)
        .map(({ id, terms }) => [
          element("h3", written(terms.name)),
          element("p", written(terms.sink), `, in ${country(terms.country)}, to last ${terms.durability_years} years`),
          element("p.muted", `Project ${id}, report ${origin.report}, for ${span(origin.period)}`),
        ]);
    case "bridged": {
      const bridged = bridgedOf(trace, certificate);
      return (
        bridged && [
          element("h3", written(bridged.facts.project_name ?? "Credits from another registry")),
          element("p.muted", "Bridged in, with the serials ", code(origin.serial)),
          bridged.facts.labels.map((label) => element("p.muted", written(label))),
          retiredLines(trace, certificate).map((line) => atSource(bridged, line)),
        ]
      );
    }
    case "mirror": {
      const mirror = mirrorOf(trace, certificate);
      return mirror && atHome(trace, mirror);
    }
  }
}

function serialsOf(trace: Trace, certificate: Certificate): Content {
  const lines = retiredLines(trace, certificate);
  const mirror = mirrorOf(trace, certificate);
  if (mirror && lines.length > 0) return serialsAtHome(trace, mirror);
  return lines.map((line) => element("p.muted", `Serials ${line.first_serial} to ${line.last_serial}`));
}

function certificateNode(trace: Trace, certificate: Certificate): HTMLElement {
  const { id, amount, symbol, vintage, origin } = certificate;
  const lines = trace.retirement?.lines ?? trace.purchase?.fills.flatMap(({ lines }) => lines);
  const taken = lines?.filter((line) => line.certificate === id);
  const revocation = revocationOf(trace, certificate);
  return element(
    revocation ? "div.node.revoked" : "div.node",
    element("h3", taken ? `${tonnes(totalOf(taken))} from certificate ${id}` : `Certificate ${id}`),
    element("p", `${origin.type === "mirror" ? "A mirror" : "Issued"} for ${tonnes(amount)} of ${symbol}, vintage ${vintage}`),
    origin.type === "mass_id" && element("p.muted", "Under ", written(`${origin.methodology.name}@${origin.methodology.version}`)),
    serialsOf(trace, certificate),
    revocation && element("p.bad", `Revoked on ${day(revocation.at)}: `, written(revocation.reason)),
  );
}

export function origins(trace: Trace): Content {
  const rows =
    trace.certificates.length > 0
      ? trace.certificates.map((certificate) => [certificateNode(trace, certificate), element("div.node.origin", originOf(trace, certificate))])
      : trace.mass_ids.map((record) => [element("div.node", "No certificate"), element("div.node.origin", truckload(trace, record))]);
  return rows.length > 0 && card("Where it comes from", element("ol.trace", rows.map((row) => element("li", row))));
}
