// Data that a page fetches.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { words } from "../language/words";
import { Failure } from "./failure";

const t = words({
  loading: ["Loading…", "Carregando…"],
  retry: ["Try again", "Tentar de novo"],
});

export interface Load<T> {
  data?: T;
  error?: unknown;
  /** What is shown stays until the new data comes. It never throws. */
  reload: () => Promise<void>;
}

/** Fetches at first, and whenever `inputs` change. */
export function useLoad<T>(fetchData: () => Promise<T>, inputs: unknown[] = []): Load<T> {
  const [state, setState] = useState<{ data?: T; error?: unknown }>({});
  const latest = useRef(0);

  async function reload(): Promise<void> {
    const turn = ++latest.current;
    const next = await fetchData().then(
      (data) => ({ data }),
      (error: unknown) => ({ error }),
    );
    // A slow answer must not replace that of a later question.
    if (turn === latest.current) setState(next);
  }

  useEffect(() => void reload(), inputs);
  return { ...state, reload };
}

export function Loaded<T>({ from, children }: { from: Load<T>; children: (data: T) => ComponentChildren }) {
  if (from.data !== undefined) return <>{children(from.data)}</>;
  if (from.error === undefined) return <p class="card loading">{t.loading}</p>;
  return (
    <div class="card">
      <Failure error={from.error} />
      <button type="button" class="button secondary" onClick={() => void from.reload()}>
        {t.retry}
      </button>
    </div>
  );
}
