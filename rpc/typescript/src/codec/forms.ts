// The types whose JSON is a string of their own, and not what their layout alone would give.

import { base32nopad, bech32m, hex, utf8 } from "@scure/base";
import { DECIMALS, formatDecimal, parseDecimal } from "../amount.js";
import { badValue, matching } from "./values.js";

/** Converts between what people write and the `Plain` value that follows from the layout. */
interface Form<Plain> {
  read(given: unknown): Plain;
  show(plain: Plain): string;
}

/** A variant with at most one field, which has no name in Rust. */
interface Choice {
  type: string;
  value?: unknown;
}

const ADDRESS_PREFIX = "dau";
const ADDRESS_BYTES = 20;
/** Version 1, raw, SHA-256, 32 bytes. */
const CID_PREFIX = "01551220";
const LAST_TIME_MS = Date.UTC(9999, 0);
const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?(Z|[+-]\d\d:\d\d))?$/i;

const asText = (given: unknown) => matching(given, /^/, "a string");
const verbatim = (pattern: RegExp, wanted: string): Form<string> => ({ read: (given) => matching(given, pattern, wanted), show: String });
const hexadecimal: Form<string> = { read: asText, show: String };

const decimal = (decimals: number): Form<number | bigint> => ({
  read(given) {
    if (typeof given === "string") return parseDecimal(given, decimals);
    // A bare 2 could be two tonnes or two millionths.
    if (typeof given !== "bigint") throw badValue(given, "a bigint or a decimal string");
    return given;
  },
  show: (units) => formatDecimal(BigInt(units), decimals),
});

function parseTime(text: string): number {
  const [, day, minute = "00:00", second = "00", fraction = "", zone = "Z"] = TIME.exec(text) ?? [];
  // `Date` would take 30 February for a day in March.
  const isDay = new Date(`${day}T${minute}Z`).toJSON()?.slice(0, 10) === day;
  return isDay ? Date.parse(`${day}T${minute}:${second}.${fraction.padEnd(3, "0").slice(0, 3)}${zone.toUpperCase()}`) : NaN;
}

function timeWithin(ms: number, given: unknown): number {
  if (!(ms >= 0 && ms <= LAST_TIME_MS)) throw badValue(given, "a time from 1970 to 9998, such as 2026-03-02T08:10:00Z");
  return ms;
}

const timestamp: Form<number> = {
  read: (given) => timeWithin(given instanceof Date ? given.getTime() : parseTime(asText(given)), given),
  show: (ms) => new Date(timeWithin(ms, ms)).toISOString(),
};

const address: Form<string> = {
  read(given) {
    const decoded = bech32m.decodeUnsafe(asText(given));
    const bytes = decoded && decoded.prefix === ADDRESS_PREFIX && bech32m.fromWordsUnsafe(decoded.words);
    if (!bytes || bytes.length !== ADDRESS_BYTES) throw badValue(given, "a Daucus address");
    return hex.encode(bytes);
  },
  show: (digits) => bech32m.encode(ADDRESS_PREFIX, bech32m.toWords(hex.decode(digits))),
};

const country: Form<string> = {
  read: (given) => hex.encode(utf8.decode(matching(given, /^[A-Za-z]{2}$/, "a country's two letters").toUpperCase())),
  show: (digits) => matching(utf8.encode(hex.decode(digits)), /^[A-Z]{2}$/, "a country's two capitals"),
};

const massId: Form<string> = {
  read: (given) => matching(given, /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i, "a MassID (a UUID)").replaceAll("-", ""),
  show: (digits) => digits.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
};

const documentCid: Form<string> = {
  read(given) {
    const cid = matching(given, /^bafkrei[a-h][a-z2-7]{50}[aeimquy4]$/, "a document's CID (bafkrei...)");
    return hex.encode(base32nopad.decode(cid.slice(1).toUpperCase())).slice(CID_PREFIX.length);
  },
  show: (digits) => `b${base32nopad.encode(hex.decode(CID_PREFIX + digits)).toLowerCase()}`,
};

/** The kinds that the name of a pool or a link follows. A number follows any other. */
const BY_NAME = /^(pool|market|shares|link):(.*)$/s;

/** Reads `KIND:ID`. */
function readNamed(given: unknown, wanted: string): Choice {
  const [, kind, name] = BY_NAME.exec(asText(given)) ?? [];
  if (kind) return { type: kind, value: name };
  const [type = "", id = ""] = matching(given, /^[a-z_]+:\d{1,20}$/, wanted).split(":");
  return { type, value: BigInt(id) };
}

const escrow: Form<Choice> = {
  read: (given) => readNamed(given, "an escrow, such as rewards:7 or pool:P-BIOW"),
  show: ({ type, value }) => `${type}:${value}`,
};

const asset: Form<Choice> = {
  read(given) {
    if (given === "USDC" || given === "GOV") return { type: given.toLowerCase() };
    const wanted = "USDC, GOV, certificate:ID or shares:NAME";
    const { type, value } = readNamed(matching(given, /^(certificate|shares):/, wanted), wanted);
    return { type: type === "certificate" ? "credits" : type, value };
  },
  show: ({ type, value }) => (value === undefined ? type.toUpperCase() : `${type === "credits" ? "certificate" : type}:${value}`),
};

/** An enum that is written as one of its `words`, or else as the field of the variant that the text looks like. */
const untagged = (words: string[], variantOf: (text: string) => string): Form<Choice> => ({
  read(given) {
    const text = asText(given);
    return words.includes(text) ? { type: text } : { type: variantOf(text), value: text };
  },
  show: ({ type, value }) => String(value ?? type),
});

/** By the name of the type. A test fails if the node has such a type that is not here. */
export const FORMS: Readonly<Record<string, Form<unknown>>> = {
  Address: address,
  Amount: decimal(DECIMALS.Amount),
  Asset: asset,
  Bytes: hexadecimal,
  Country: country,
  DocumentCid: documentCid,
  Escrow: escrow,
  EvidenceCid: verbatim(/^[A-Za-z\d]{46,}$/, "a CID (bafy... or Qm...)"),
  Grams: decimal(DECIMALS.Grams),
  Hash: hexadecimal,
  Holder: untagged(["vault", "buffer"], (text) => (text.includes(":") ? "escrow" : "account")),
  MassId: massId,
  ParticipantId: hexadecimal,
  Payee: untagged([], (text) => (/^[\da-f]{64}$/i.test(text) ? "participant" : "account")),
  Place: untagged(["issued", "retired", "cancelled", "withdrawn"], () => "held"),
  PublicKey: hexadecimal,
  Ratio: decimal(DECIMALS.Ratio),
  Signature: hexadecimal,
  Symbol: verbatim(/^[A-Z][A-Z\d.-]{0,31}$/, "a symbol, such as C-BIOW"),
  Timestamp: timestamp,
};
