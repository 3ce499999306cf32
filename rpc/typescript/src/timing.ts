// Waiting, within what timers can count.

/** A longer wait would overflow, and end at once. */
const LONGEST_MS = 2 ** 31 - 1;

export function timerMs(ms: number): number {
  return Math.min(Math.ceil(ms), LONGEST_MS);
}

/** The wait after so many failures. It is random in part, so that clients do not all return at once. */
export function backoffMs(failures: number): number {
  return Math.min(50 * 2 ** failures, 5_000) * (0.5 + Math.random() / 2);
}

/** Ends early if the signal is aborted meanwhile. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, timerMs(ms));
    signal?.addEventListener("abort", wake);
    function wake() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    }
  });
}
