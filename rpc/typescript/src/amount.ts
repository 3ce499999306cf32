// Decimal figures, which the ledger keeps as whole numbers of their smallest unit.

const U64_MAX = 2n ** 64n - 1n;

/** How many decimals each kind of figure has. `Grams` is written in kilograms. */
export const DECIMALS = { Amount: 6, Grams: 3, Ratio: 10 } as const;

export function parseDecimal(text: string, decimals: number): bigint {
  const [, whole, fraction = ""] = /^(\d{1,100})(?:\.(\d+))?$/.exec(text) ?? [];
  if (whole === undefined) throw new RangeError(`"${text.slice(0, 80)}" is not a decimal amount, such as 2.5`);
  if (fraction.length > decimals) throw new RangeError(`"${text.slice(0, 80)}" has more than ${decimals} decimals`);
  const units = BigInt(whole + fraction.padEnd(decimals, "0"));
  if (units > U64_MAX) throw new RangeError(`"${text}" is too large an amount`);
  return units;
}

export function formatDecimal(units: bigint, decimals: number): string {
  if (units < 0n) throw new RangeError("an amount cannot be negative");
  const unit = 10n ** BigInt(decimals);
  return `${units / unit}.${(units % unit).toString().padStart(decimals, "0")}`;
}

/** Reads tonnes, USDC or GOV as whole millionths. A seventh decimal is refused, never rounded. */
export function parseAmount(text: string): bigint {
  return parseDecimal(text, DECIMALS.Amount);
}

/** Writes millionths as a node does, with all six decimals. */
export function formatAmount(units: bigint): string {
  return formatDecimal(units, DECIMALS.Amount);
}
