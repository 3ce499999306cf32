import type { ComponentChildren } from "preact";
import { words } from "../language/words";
import { announce } from "./news";
import { TaskButton } from "./task";

const t = words({
  copy: ["Copy", "Copiar"],
  copied: ["Copied.", "Copiado."],
});

/** A value that must be carried elsewhere exactly. Any children are more buttons. */
export function Copyable({ text, children }: { text: string; children?: ComponentChildren }) {
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    announce(t.copied);
  }
  return (
    <div class="copyable">
      <code translate={false}>{text}</code>
      <TaskButton run={copy}>{t.copy}</TaskButton>
      {children}
    </div>
  );
}
