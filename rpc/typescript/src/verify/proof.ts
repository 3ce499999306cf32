// A proof file: readable JSON in which every figure is checked. This is all that `daucus proof verify` does.

import { encode } from "../codec/encode.js";
import { isObject } from "../codec/values.js";
import { BadProofError } from "../errors.js";
import type { CreditSymbol, Header, MassIdRecord, Subject } from "../generated/json.js";
import { TABLES } from "../generated/tables.js";
import { encodeRecord, keyOfRecord, type Table } from "../records.js";
import { checkCertified, readCertified, type CertifiedHeader } from "./certified.js";
import { readGenesis, type Genesis } from "./genesis.js";
import { concernsOf, lossesOf, type Concern, type Loss } from "./standing.js";
import { asList, exactly, parseStrictly, reading, unreadable, withFields } from "./strict.js";
import { ascending, ProvedRecords, readTrace, type Trace } from "./trace.js";
import { shows } from "./tree.js";

/** What an authentic proof shows, as of its header's height and time. */
export interface Proven {
  subject: Subject;
  header: Header;
  /** What the traced credits stand for. */
  symbols: CreditSymbol[];
  trace: Trace;
  /** Empty if the subject is in good standing. */
  concerns: Concern[];
  losses: Loss[];
}

interface ProofFile extends CertifiedHeader {
  format: number;
  subject: Subject;
  records: { table: Table; record: unknown; proof: string }[];
}

const NEWEST_FORMAT = 2;
const SUBJECT_IDS = {
  retirement: "RetirementId",
  purchase: "PurchaseId",
  certificate: "CertificateId",
  mass_id: "MassId",
  reserves: "ReservesId",
} as const;

const LABELS_OF_PROTOCOL_1 = 16;
const STEPS_OF_PROTOCOL_1 = 5;
const FINDINGS_OF_PROTOCOL_1 = 15;

function readSubject(given: unknown): Subject {
  const subject = withFields(given, Object.keys(SUBJECT_IDS));
  const [named, another] = Object.entries(SUBJECT_IDS).filter(([kind]) => kind in subject);
  if (!named || another) throw new RangeError("it must have one subject");
  exactly(named[1], subject[named[0]]);
  return subject as Subject;
}

function readFile(text: string): ProofFile {
  const given = parseStrictly(text);
  const { format, genesis, commitment } = isObject(given) ? given : {};
  if (genesis) throw new RangeError("it is a genesis file, not a proof");
  if (commitment) throw new RangeError("it is a client's proof of reserves, which `daucus reserves verify` checks");
  if (typeof format !== "number") throw new RangeError("it is not a proof, since it names no format");
  if (format < 1 || format > NEWEST_FORMAT) throw new RangeError(`it has format ${format}, and this release reads formats up to ${NEWEST_FORMAT}`);
  const file = withFields(given, ["format", "subject", "records", "header", "commit", "validator_changes"]);
  const records = asList(file.records, "records").map((entry) => {
    const { table, record, proof } = withFields(entry, ["table", "record", "proof"]);
    return { table: exactly("Table", table), record, proof: exactly("Bytes", proof) };
  });
  return { format, subject: readSubject(file.subject), records, ...readCertified(file) };
}

function proveRecords({ subject, records, header }: ProofFile): ProvedRecords {
  const proved = new ProvedRecords(subject);
  for (const [index, { table, record: given, proof }] of records.entries()) {
    const altered = () => new BadProofError("altered", `record ${index + 1} of the file, in the ${table} table, is not what the chain holds`);
    const record = reading(() => exactly(TABLES[table].record, given), altered);
    const key = keyOfRecord(table, record);
    if (!reading(() => shows(proof, header.state_root, key, encodeRecord(table, record)), altered)) throw altered();
    proved.add(key, record);
  }
  return proved;
}

function needsProtocol2({ batch, audits }: MassIdRecord): boolean {
  // An encoding starts with the number of its variant.
  const isOver = ([number = 0]: Uint8Array, most: number) => number > most;
  const verdicts = audits.flatMap(({ results }) => results.map(({ verdict }) => verdict));
  return (
    batch.events.some(({ step }) => isOver(encode("Step", step), STEPS_OF_PROTOCOL_1)) ||
    verdicts.some((verdict) => verdict.type === "failed" && isOver(encode("Finding", verdict.finding), FINDINGS_OF_PROTOCOL_1))
  );
}

/** A proof keeps the first format unless it holds what protocol 1 could not. */
function formatFor(trace: Trace): number {
  const isNew =
    trace.bridged.some(({ facts }) => facts.labels.length > LABELS_OF_PROTOCOL_1) ||
    trace.certificates.some(({ country }) => country === "XZ") ||
    trace.mass_ids.some(needsProtocol2) ||
    trace.current_reserves !== null ||
    trace.pool !== null ||
    trace.links.length > 0 ||
    trace.stories.length > 0 ||
    trace.covers.length > 0;
  return isNew ? 2 : 1;
}

/**
 * Checks the text of a proof file against a genesis, or the text of one, with no node.
 *
 * It throws a `BadProofError` unless the proof is authentic. What an authentic one shows may still have `concerns`.
 */
export function verifyProof(proof: string, genesis: Genesis | string): Proven {
  const trusted = typeof genesis === "string" ? readGenesis(genesis) : genesis;
  const file = reading(() => readFile(proof), unreadable);
  checkCertified(trusted, file);
  const records = proveRecords(file);
  const trace = readTrace(records, file.header);
  const names = [...trace.certificates, trace.pool?.terms ?? trace.reserves].flatMap((record) => record?.symbol ?? []);
  const symbols = ascending(names).map((name) => records.expect("symbol", name));
  if (file.format !== formatFor(trace)) throw new BadProofError("altered", "its format is not what the chain holds");
  return { subject: file.subject, header: file.header, symbols, trace, concerns: concernsOf(trace), losses: lossesOf(trace) };
}
