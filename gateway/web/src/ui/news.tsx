// Word that something was done. It stands apart from the page, since the row that it is about is often gone.

import { signal } from "@preact/signals";
import { words } from "../language/words";

const t = words({ dismiss: ["Dismiss", "Fechar"] });

const news = signal("");

/** Time to read it. After that it would only hide what is under it. */
const SHOWN_MS = 20_000;
let timer: ReturnType<typeof setTimeout> | undefined;

export function announce(text: string): void {
  news.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => (news.value = ""), SHOWN_MS);
}

export function News() {
  return (
    <div class="news">
      <p role="status">{news.value}</p>
      {news.value && (
        <button type="button" onClick={() => announce("")}>
          {t.dismiss}
        </button>
      )}
    </div>
  );
}
