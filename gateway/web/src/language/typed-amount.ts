// Reads an amount as a person types it, in either language's marks. What could mean two amounts is refused.

export type AmountFlaw = "unreadable" | "ambiguous" | "too_precise" | "zero" | "too_large";

const DECIMALS = 6;
/** The ledger's bound on an amount in an action: a billion. */
const MOST = 10n ** 15n;

const STYLES = [
  { mark: ".", pattern: /^(\d*|[1-9]\d{0,2}(?:[, ]\d{3})+)(?:\.(\d+))?$/ },
  { mark: ",", pattern: /^(\d*|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:,(\d+))?$/ },
];

/** Gives millionths, or why not. `decimalMark` is that of the page's language. */
export function readAmount(typed: string, decimalMark: string): bigint | AmountFlaw {
  const text = typed.trim().replace(/\s/g, " ");
  const fitting = STYLES.filter(({ pattern }) => pattern.test(text));
  const style = fitting.find(({ mark }) => mark === decimalMark) ?? fitting[0];
  if (!style || text === "") return "unreadable";

  const [, whole = "", fraction = ""] = style.pattern.exec(text) ?? [];
  // "1.500" is one and a half to some and fifteen hundred to others, so the larger is never assumed.
  if (fitting.length > 1 && /[.,]/.test(whole)) return "ambiguous";
  if (fraction.length > DECIMALS) return "too_precise";

  const millionths = BigInt(whole.replace(/\D/g, "") + fraction.padEnd(DECIMALS, "0"));
  if (millionths === 0n) return "zero";
  return millionths > MOST ? "too_large" : millionths;
}
