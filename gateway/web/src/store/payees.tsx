import { parseAmount } from "daucus-client";
import { usdc } from "../language/figures";
import { payeeRoles } from "../language/terms";
import { wordFor, words } from "../language/words";
import type { Quote } from "./api";

const t = words({ title: ["Who gets paid", "Quem recebe"] });

export function Payees({ quote: { payees, cost } }: { quote: Quote }) {
  const whole = parseAmount(cost) || 1n;
  return (
    <section class="payees">
      <h3>{t.title}</h3>
      <ul>
        {payees.map(({ role, amount }) => (
          <li key={role}>
            <span>{wordFor(payeeRoles, role)}</span>
            <svg aria-hidden="true">
              <rect height="100%" rx="3" width={`${(parseAmount(amount) * 100n) / whole}%`} />
            </svg>
            <span class="figure">{usdc(amount)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
