// Finds which fields of each table's record make its key.

import type { Schema } from "./schema.js";

/** The keys that are not simply the parameters of the method that gets the record. A dot leads into a field. */
const KEYS: Record<string, string[]> = {
  arrival: ["chain", "sequence"],
  blocklist: [],
  charter: [],
  clock: [],
  counter: ["series"],
  far_header: ["link", "era", "height"],
  far_validators: ["link"],
  link: ["terms.name"],
  linked_receipt: ["retirement"],
  loan: ["id"],
  mass_id: ["batch.id"],
  methodology: ["methodology.id"],
  mirror: ["link", "passport.certificate"],
  nonce: ["account", "lane"],
  packet: ["chain", "sequence"],
  parameters: [],
  passport: ["certificate"],
  pause: [],
  paused_time: [],
  payout: ["reference"],
  pool: ["terms.name"],
  pool_stock: ["pool", "vintage", "country", "provenance"],
  protocol: [],
  spent: ["range.numbering", "range.last"],
  supply: ["symbol", "vintage"],
  treasury: [],
  validators: [],
};

/** The parts of a table's key, each with its place in the record and its type. */
export function keyOf({ layouts, methods }: Schema, table: string, record: string): [path: string, type: string][] {
  const unknown = () => new Error(`the key of the ${table} table is not known; add it to scripts/tables.ts`);
  const getter = methods.find(({ result }) => result.schema.$ref?.endsWith(`/Found${record}`));
  const paths = KEYS[table] ?? getter?.params.map(({ name }) => name);
  if (!paths) throw unknown();
  const typeOfField = (type: string, name: string) => {
    const field = layouts[type]?.fields?.find((field) => field[0] === name);
    if (!field) throw unknown();
    return field[1];
  };
  return paths.map((path) => [path, path.split(".").reduce(typeOfField, record)]);
}
