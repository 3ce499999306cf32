// Whether what a trace shows can be relied on. A record can be authentic, and still be worth nothing.

import { formatAmount, parseAmount } from "../amount.js";
import type { Audit, Bounce, Bridged, Certificate, Line, MassIdRecord, RetiredLine, Revocation } from "../generated/json.js";
import { linesAtHome, mirrorOf } from "./mirrors.js";
import { coverOf, type Trace } from "./trace.js";

/** Something that keeps a record from being in good standing. docs/proofs.md explains each. */
export type Concern =
  | { type: "certificate_revoked"; certificate: number; reason: string }
  | { type: "mass_id_revoked"; mass_id: string; reason: string }
  | { type: "mass_id_rejected"; mass_id: string; rule: string; reason: string | null }
  | { type: "audit_failed"; mass_id: string }
  | { type: "project_withdrawn"; project: number; reason: string }
  | { type: "pending_at_source"; certificate: number }
  | { type: "superseded"; by: number }
  | { type: "pending_at_home"; link: string }
  | { type: "refused_at_home"; link: string; why: Bounce }
  | { type: "link_frozen"; link: string; reason: string };

/** How much a retirement took from a certificate that is revoked, and the good credits cancelled in its place. */
export interface Loss {
  certificate: number;
  revoked: string;
  replaced_by: Line[];
}

const GRAMS_PER_TONNE = 1_000_000n;

export const totalOf = (lines: readonly { amount: string }[]) => lines.reduce((sum, { amount }) => sum + parseAmount(amount), 0n);

/** The millionths of a tonne that nothing stands for yet. */
export function openPart(loss: Loss): bigint {
  const open = parseAmount(loss.revoked) - totalOf(loss.replaced_by);
  return open > 0n ? open : 0n;
}

export function retiredLines(trace: Trace, { id }: Certificate): RetiredLine[] {
  return trace.retirement?.lines.filter(({ certificate }) => certificate === id) ?? [];
}

export function bridgedOf(trace: Trace, { id }: Certificate): Bridged | undefined {
  return trace.bridged.find(({ certificate }) => certificate === id);
}

/** Which of its certificate's whole tonnes a serial lies in, from 0. */
export const tonneOf = (serial: number) => (BigInt(serial) - 1n) / GRAMS_PER_TONNE;

export function isPending(bridged: Bridged, line: RetiredLine): boolean {
  return tonneOf(line.last_serial) >= bridged.confirmed_tonnes;
}

/** Whether it is a mirror of bridged credits, which home has retired and their source has not. */
function isMirrorPendingAtSource(trace: Trace, certificate: Certificate): boolean {
  const mirror = mirrorOf(trace, certificate);
  if (mirror?.passport.source.type !== "registry") return false;
  return linesAtHome(trace, mirror).some((line) => tonneOf(line.last_serial) >= mirror.passport.confirmed_tonnes);
}

/** What the source has retired is good, whatever becomes of the rest of the certificate. */
function isRetiredAtSource(trace: Trace, certificate: Certificate): boolean {
  const bridged = bridgedOf(trace, certificate);
  if (!trace.retirement || !bridged) return false;
  return !retiredLines(trace, certificate).some((line) => isPending(bridged, line));
}

/** The revocation of a certificate, if it touches the subject. */
export function revocationOf(trace: Trace, certificate: Certificate): Revocation | null {
  return certificate.revocation && !isRetiredAtSource(trace, certificate) ? certificate.revocation : null;
}

function lossOf(trace: Trace, certificate: Certificate): Loss | undefined {
  const lines = revocationOf(trace, certificate) ? retiredLines(trace, certificate) : [];
  if (lines.length === 0) return undefined;
  const cover = trace.covers.find((cover) => cover.certificate === certificate.id);
  const isGood = (line: Line) => trace.replacements.some(({ id, revocation }) => id === line.certificate && !revocation);
  const replaced_by = cover ? lines.flatMap((line) => coverOf(cover, line)).filter(isGood) : [];
  return { certificate: certificate.id, revoked: formatAmount(totalOf(lines)), replaced_by };
}

export function lossesOf(trace: Trace): Loss[] {
  return trace.certificates.flatMap((certificate) => lossOf(trace, certificate) ?? []);
}

/** A failure under one methodology says nothing against a pass under another. */
function hasFailed({ audits, revision, revocation, recording }: MassIdRecord): boolean {
  const passed = (audit: Audit) => audit.quantity !== null;
  const latestLike = ({ methodology: { name, version } }: Audit) =>
    audits.findLast(({ methodology }) => methodology.name === name && methodology.version === version);
  if (audits.some((audit) => passed(audit) && latestLike(audit) === audit)) return false;
  const isPastAudits = revocation !== null || recording !== null || audits.some(({ certificate }) => certificate !== null);
  return audits.some(passed) || (!isPastAudits && audits.some((audit) => audit.revision === revision));
}

function concernsOfMassId(record: MassIdRecord): Concern[] {
  const mass_id = record.batch.id;
  const concerns: Concern[] = [];
  if (record.revocation) concerns.push({ type: "mass_id_revoked", mass_id, reason: record.revocation.reason });
  for (const { rule, reason } of record.rejections) concerns.push({ type: "mass_id_rejected", mass_id, rule, reason });
  if (hasFailed(record)) concerns.push({ type: "audit_failed", mass_id });
  return concerns;
}

function isSettled(trace: Trace, certificate: Certificate): boolean {
  const loss = lossOf(trace, certificate);
  return isRetiredAtSource(trace, certificate) || (loss !== undefined && openPart(loss) === 0n);
}

const massIdsUnder = (certificates: Certificate[]) => new Set(certificates.flatMap(({ origin }) => (origin.type === "mass_id" ? origin.mass_id : [])));

function concernsOfLinks({ linked_receipt: receipt, links, mirrors, time }: Trace): Concern[] {
  const concerns: Concern[] = [];
  if (receipt?.status.type === "pending") concerns.push({ type: "pending_at_home", link: receipt.link });
  if (receipt?.status.type === "bounced") concerns.push({ type: "refused_at_home", link: receipt.link, why: receipt.status.why });
  // Home's own receipt needs no more news from the other side.
  for (const { terms, frozen, trusted_at, limits } of mirrors.length > 0 ? links : []) {
    const hasLapsed = time !== null && Date.parse(trusted_at) + limits.trusting_period_ms <= Date.parse(time);
    if (frozen !== null || hasLapsed) concerns.push({ type: "link_frozen", link: terms.name, reason: frozen ?? "Its trusting period lapsed." });
  }
  return concerns;
}

export function concernsOf(trace: Trace): Concern[] {
  const concerns: Concern[] = [];
  const unsettled = trace.certificates.filter((certificate) => !isSettled(trace, certificate));
  for (const certificate of unsettled) {
    const { id, revocation } = certificate;
    const awaitsSource = Boolean(trace.retirement && bridgedOf(trace, certificate)) || isMirrorPendingAtSource(trace, certificate);
    if (revocation) concerns.push({ type: "certificate_revoked", certificate: id, reason: revocation.reason });
    else if (awaitsSource) concerns.push({ type: "pending_at_source", certificate: id });
  }
  // What has been replaced no longer rests on its batch.
  const certified = massIdsUnder(trace.certificates);
  const reliedOn = massIdsUnder(unsettled);
  concerns.push(...trace.mass_ids.filter(({ batch }) => reliedOn.has(batch.id) || !certified.has(batch.id)).flatMap(concernsOfMassId));
  for (const { id, revocation } of trace.projects) {
    if (revocation) concerns.push({ type: "project_withdrawn", project: id, reason: revocation.reason });
  }
  const { reserves, current_reserves } = trace;
  if (reserves && current_reserves && reserves.id !== current_reserves.reserves) {
    concerns.push({ type: "superseded", by: current_reserves.reserves });
  }
  return [...concerns, ...concernsOfLinks(trace)];
}
