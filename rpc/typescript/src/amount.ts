import { U64_MAX } from "./encoding.js";

const DECIMALS = 6;
const UNIT = 10n ** BigInt(DECIMALS);

/** Reads tonnes, USDC or GOV as whole millionths. A seventh decimal is refused, never rounded. */
export function parseAmount(text: string): bigint {
  const [, whole, fraction = ""] = /^(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  if (whole === undefined) throw new RangeError(`"${text}" is not a decimal amount, such as 2.5`);
  if (fraction.length > DECIMALS) throw new RangeError(`"${text}" has more than ${DECIMALS} decimals`);
  const units = BigInt(whole + fraction.padEnd(DECIMALS, "0"));
  if (units > U64_MAX) throw new RangeError(`"${text}" is too large an amount`);
  return units;
}

/** Writes millionths as a node does, with all six decimals. */
export function formatAmount(units: bigint): string {
  if (units < 0n) throw new RangeError("an amount cannot be negative");
  return `${units / UNIT}.${(units % UNIT).toString().padStart(DECIMALS, "0")}`;
}
