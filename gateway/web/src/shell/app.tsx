import { useEffect } from "preact/hooks";
import { refreshMe, resumeSession, session } from "../account/session";
import { loadSite, site } from "../gateway/site";
import { words } from "../language/words";
import { route } from "../navigation";
import { PlainError } from "../ui/failure";
import { Loaded, useLoad } from "../ui/loading";
import { announce, News } from "../ui/news";
import { Header } from "./header";
import { CurrentPage } from "./routes";
import { SandboxBanner } from "./sandbox";
import { UnsettledBanner } from "./unsettled";

const t = words({
  skip: ["Skip to content", "Pular para o conteúdo"],
  insecure: ["These pages work only over HTTPS.", "Estas páginas só funcionam por HTTPS."],
  custody: [
    "Your key stays in your browser. This site cannot spend for you.",
    "Sua chave fica no seu navegador. Este site não pode gastar por você.",
  ],
  explorer: ["Public explorer", "Explorador público"],
  chain: ["Chain", "Rede"],
});

async function start(): Promise<true> {
  if (!isSecureContext) throw new PlainError(t.insecure);
  await Promise.all([loadSite(), resumeSession()]);
  return true;
}

function Shell() {
  const me = session.value?.me;

  // Money and roles change through other people's doing, so each page starts with a fresh look.
  useEffect(() => {
    if (me) refreshMe().catch(() => undefined);
  }, [route.value]);
  useEffect(() => announce(""), [me?.address]);

  return (
    <>
      <header>
        <button type="button" class="skip" onClick={() => document.querySelector("h1")?.focus()}>
          {t.skip}
        </button>
        {site.sandbox && <SandboxBanner />}
        <Header />
      </header>
      <main>
        {me?.status === "member" && <UnsettledBanner key={me.address} />}
        <CurrentPage key={route.value.join("/")} />
        <News />
      </main>
      <footer>
        <p>{t.custody}</p>
        <p>
          <a href={site.explorer}>{t.explorer}</a> · {t.chain} <code>{site.chain.slice(0, 12)}</code>
        </p>
      </footer>
    </>
  );
}

export function App() {
  return <Loaded from={useLoad(start)}>{() => <Shell />}</Loaded>;
}
