// What a trace says of credits whose home is a linked network.

import type { Certificate, Link, Mirror, RetiredLine } from "../generated/json.js";
import type { Trace } from "./trace.js";

/** What its home has said of a certificate, if it is a mirror. */
export function mirrorOf(trace: Trace, { id }: Certificate): Mirror | undefined {
  return trace.mirrors.find(({ certificate }) => certificate === id);
}

export function linkNamed(trace: Trace, name: string): Link | undefined {
  return trace.links.find(({ terms }) => terms.name === name);
}

/** The serials of retired mirrors, which only their home gives out. Empty until it has. */
export function linesAtHome(trace: Trace, { passport }: Mirror): RetiredLine[] {
  return trace.linked_receipt?.lines.filter(({ certificate }) => certificate === passport.certificate) ?? [];
}
