// Work that a click starts.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Failure } from "./failure";

/** Runs one piece of work at a time, and keeps its error. */
export function useTask() {
  // State would not have changed yet when the second click of a double click comes.
  const isRunning = useRef(false);
  const [state, setState] = useState<{ isBusy: boolean; error?: unknown }>({ isBusy: false });

  function start(work: () => unknown): void {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    const finish = (error?: unknown) => {
      isRunning.current = false;
      setState({ isBusy: false, error });
    };
    new Promise((resolve) => resolve(work())).then(() => finish(), finish);
  }

  return { ...state, start };
}

export type Look = "primary" | "secondary" | "danger";

interface TaskButtonProps {
  run: () => unknown;
  look?: Look;
  children: ComponentChildren;
}

/** While busy it is only marked as disabled, since a disabled button would lose the keyboard's focus. */
export function TaskButton({ run, look = "secondary", children }: TaskButtonProps) {
  const { isBusy, error, start } = useTask();
  return (
    <>
      <button type="button" class={`button ${look}`} aria-disabled={isBusy} onClick={() => start(run)}>
        {children}
      </button>
      <Failure error={error} />
    </>
  );
}
