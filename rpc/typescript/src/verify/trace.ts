// Follows a record back to its origins, as a node does, among the records that were proved.

import { hex } from "@scure/base";
import { formatAmount, parseAmount } from "../amount.js";
import { decode } from "../codec/decode.js";
import { BadProofError } from "../errors.js";
import type * as Json from "../generated/json.js";
import type { Keys, Records } from "../generated/tables.js";
import { recordKey, type Table } from "../records.js";

/** A subject and all that it rests on. */
export type Trace = Required<Json.Trace>;

/** The account on home's receipt for mirrors that were retired on another network. It is all zeros. */
const FROM_AFAR = decode("Address", new Uint8Array(20));

function describeSubject(subject: Json.Subject): string {
  return Object.entries(subject).flat().join(" ").replace("mass_id", "MassID");
}

/** The records of one proof, by key. */
export class ProvedRecords {
  readonly #records = new Map<string, unknown>();

  constructor(readonly subject: Json.Subject) {}

  add(key: Uint8Array, record: unknown): void {
    this.#records.set(hex.encode(key), record);
  }

  find<T extends Table>(table: T, ...key: Keys[T]): Records[T] | null {
    return (this.#records.get(hex.encode(recordKey(table, ...key))) as Records[T] | undefined) ?? null;
  }

  expect<T extends Table>(table: T, ...key: Keys[T]): Records[T] {
    const record = this.find(table, ...key);
    if (!record) throw new BadProofError("incomplete", `it is incomplete: it lacks a ${table} record that ${describeSubject(this.subject)} rests on`);
    return record;
  }
}

/** Each once, from the least. */
export const ascending = <T extends number | string>(items: T[]) => [...new Set(items)].sort((a, b) => (a < b ? -1 : 1));

const certificatesOf = (lines: { certificate: number }[]) => ascending(lines.map(({ certificate }) => certificate));

/** The credits of a cover that stand for one retired line. They replace the certificate's serials in order. */
export function coverOf(cover: Json.Cover, retired: Json.RetiredLine): Json.Line[] {
  const first = BigInt(retired.first_serial) - 1n;
  const last = BigInt(retired.last_serial);
  let before = 0n;
  return cover.lines.flatMap(({ certificate, amount }) => {
    const from = before > first ? before : first;
    before += parseAmount(amount);
    const until = before < last ? before : last;
    return until > from ? [{ certificate, amount: formatAmount(until - from) }] : [];
  });
}

/** Puts the subject in the trace, and gives the numbers of its certificates. */
function readSubject(trace: Trace, records: ProvedRecords): number[] {
  const { subject } = records;
  const held = <T>(record: T | null): T => {
    if (!record) throw new BadProofError("incomplete", `it is incomplete: it does not hold ${describeSubject(subject)}`);
    return record;
  };
  if ("retirement" in subject) {
    trace.retirement = held(records.find("retirement", subject.retirement));
    if (trace.retirement.purchase !== null) trace.purchase = records.expect("purchase", trace.retirement.purchase);
    return certificatesOf(trace.retirement.lines);
  }
  if ("purchase" in subject) {
    trace.purchase = held(records.find("purchase", subject.purchase));
    return certificatesOf(trace.purchase.fills.flatMap(({ lines }) => lines));
  }
  if ("certificate" in subject) return [held(records.find("certificate", subject.certificate)).id];
  if ("reserves" in subject) {
    trace.reserves = held(records.find("reserves", subject.reserves));
    trace.current_reserves = records.find("current_reserves", trace.reserves.custodian, trace.reserves.symbol);
    trace.pool = records.find("pool", trace.reserves.symbol);
    return [];
  }
  const record = held(records.find("mass_id", subject.mass_id));
  trace.mass_ids.push(record);
  return ascending(record.audits.flatMap(({ certificate }) => certificate ?? []));
}

function readOrigins(trace: Trace, records: ProvedRecords): void {
  for (const { id, origin } of trace.certificates) {
    switch (origin.type) {
      case "mass_id":
        trace.mass_ids.push(records.expect("mass_id", origin.mass_id));
        break;
      case "project":
        trace.reports.push(records.expect("report", origin.report));
        trace.projects.push(records.expect("project", origin.project));
        break;
      case "bridged":
        trace.bridged.push(records.expect("bridged_certificate", id));
        break;
      case "mirror":
        trace.mirrors.push(records.expect("mirror", origin.link, origin.home));
        break;
      default:
        // A new kind of origin stops the build here, until the trace follows it.
        origin satisfies never;
    }
  }
  trace.mass_ids = [...new Set(trace.mass_ids)];
  trace.projects = [...new Set(trace.projects)];
  trace.stories = trace.mass_ids.flatMap(({ batch }) => records.find("story", batch.id) ?? []);
}

function readCovers(trace: Trace, { lines }: Json.Retirement, records: ProvedRecords): void {
  trace.covers = trace.certificates.flatMap(({ id, revocation }) => (revocation && records.find("cover", id)) ?? []);
  const replacing = trace.covers.flatMap((cover) =>
    lines.filter(({ certificate }) => certificate === cover.certificate).flatMap((line) => coverOf(cover, line)),
  );
  trace.replacements = certificatesOf(replacing).map((id) => records.expect("certificate", id));
}

function readLinks(trace: Trace, records: ProvedRecords): void {
  const { retirement, mirrors } = trace;
  if (retirement && (retirement.account === FROM_AFAR || mirrors.length > 0)) trace.linked_receipt = records.expect("linked_receipt", retirement.id);
  const names = [...mirrors, trace.linked_receipt].flatMap((record) => record?.link ?? []);
  trace.links = ascending(names).map((name) => records.expect("link", name));
}

/** Throws a `BadProofError` if the subject, or anything that it rests on, is missing. */
export function readTrace(records: ProvedRecords, { height, time }: Json.Header): Trace {
  const trace: Trace = {
    height,
    time,
    retirement: null,
    purchase: null,
    certificates: [],
    mass_ids: [],
    projects: [],
    reports: [],
    bridged: [],
    reserves: null,
    current_reserves: null,
    stories: [],
    covers: [],
    replacements: [],
    pool: null,
    mirrors: [],
    links: [],
    linked_receipt: null,
  };
  trace.certificates = readSubject(trace, records).map((id) => records.expect("certificate", id));
  readOrigins(trace, records);
  if (trace.retirement) readCovers(trace, trace.retirement, records);
  readLinks(trace, records);
  return trace;
}
