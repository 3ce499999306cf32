import { useState } from "preact/hooks";
import { signedIn, signIn } from "../account/session";
import { homeOf } from "../account/sign-in";
import { get } from "../gateway/http";
import { words } from "../language/words";
import { Loaded, useLoad } from "../ui/loading";
import { TaskButton } from "../ui/task";

const t = words({
  testnet: ["Test network.", "Rede de testes."],
  notReal: ["The money and credits here are not real.", "O dinheiro e os créditos aqui não são reais."],
  tryAs: ["Try as…", "Testar como…"],
});

function TestAccounts({ onChosen }: { onChosen: () => void }) {
  const accounts = useLoad(() => get<{ keys: { name: string; seed: string }[] }>("sandbox/keys"));

  async function become(seed: string): Promise<void> {
    await signIn({ seed });
    location.hash = homeOf(signedIn().me);
    onChosen();
  }

  return (
    <div class="actions">
      <Loaded from={accounts}>
        {({ keys }) =>
          keys.map(({ name, seed }) => (
            <TaskButton key={name} run={() => become(seed)}>
              {name}
            </TaskButton>
          ))
        }
      </Loaded>
    </div>
  );
}

export function SandboxBanner() {
  const [isOpen, setOpen] = useState(false);
  return (
    <div class="sandbox">
      <p>
        <strong>{t.testnet}</strong> {t.notReal}{" "}
        <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {t.tryAs}
        </button>
      </p>
      {isOpen && <TestAccounts onChosen={() => setOpen(false)} />}
    </div>
  );
}
