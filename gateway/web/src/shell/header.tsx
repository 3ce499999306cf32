import { session } from "../account/session";
import { site } from "../gateway/site";
import { chooseLanguage, language, words } from "../language/words";
import { route } from "../navigation";

const t = words({ menu: ["Main", "Principal"] });

/** By the first part of each page's fragment. */
const pages = words({
  store: ["Store", "Loja"],
  portfolio: ["Portfolio", "Carteira"],
  pools: ["Pools", "Pools"],
  loans: ["Loans", "Empréstimos"],
  funds: ["Funds", "Saldo"],
  payouts: ["Payouts", "Pagamentos"],
  registrar: ["Registrar", "Registrador"],
  treasurer: ["Treasurer", "Tesouraria"],
  verifier: ["Verifier", "Verificador"],
  council: ["Council", "Conselho"],
  integrator: ["Integrator", "Integrador"],
  join: ["Application", "Solicitação"],
  account: ["Account", "Conta"],
  "sign-in": ["Sign in", "Entrar"],
});

function menu(): (keyof typeof pages)[] {
  const me = session.value?.me;
  if (!me) return ["store", "sign-in"];
  if (me.status !== "member") return ["store", "join", "account"];
  return [...me.desks, ...(me.is_payee ? (["payouts"] as const) : []), "store", "portfolio", "pools", "loans", "funds", "account"];
}

export function Header() {
  const other = language.value === "en" ? "pt-BR" : "en";
  return (
    <div class="bar">
      <a class="brand" href="#/store">
        <img src="/icon.svg" alt="" width={28} height={28} />
        {site.name}
      </a>
      <nav aria-label={t.menu}>
        {menu().map((page) => (
          <a key={page} href={`#/${page}`} aria-current={page === (route.value[0] || "store") && "page"}>
            {pages[page]}
          </a>
        ))}
      </nav>
      <button type="button" class="language" lang={other} onClick={() => chooseLanguage(other)}>
        {other === "en" ? "English" : "Português"}
      </button>
    </div>
  );
}
