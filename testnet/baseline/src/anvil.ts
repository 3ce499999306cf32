// Runs anvil on a free loopback port, and sees that it never outlives the runner.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { createInterface } from "node:readline";

const START_TIMEOUT_MS = 60_000;
const STOP_TIMEOUT_MS = 10_000;

/** The native program. The package's own command is a wrapper, with another pid. */
function binary(): string {
  const arch = process.arch === "x64" ? "amd64" : process.arch;
  const file = process.platform === "win32" ? "anvil.exe" : "anvil";
  return createRequire(import.meta.url).resolve(
    `@foundry-rs/anvil-${process.platform}-${arch}/bin/${file}`,
  );
}

async function within<T>(ms: number, what: string, work: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`${what} took over ${ms / 1000} s`)), ms);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Calls `use` with the URL of a fresh anvil, which mines only when it is asked to. */
export async function withAnvil<T>(gasLimit: bigint, use: (url: string) => Promise<T>): Promise<T> {
  const child = spawn(
    binary(),
    [
      "--host=127.0.0.1",
      "--port=0",
      "--no-mining",
      `--gas-limit=${gasLimit}`,
      "--no-request-size-limit",
      // Otherwise anvil keeps a copy of the whole state for each block.
      "--prune-history",
    ],
    { stdio: ["ignore", "pipe", "inherit"] },
  );
  const closed = new Promise((resolve) => child.once("close", resolve));
  // The chain is thrown away, so there is nothing to shut down gently.
  const kill = () => child.kill("SIGKILL");
  const stop = () => {
    kill();
    return within(STOP_TIMEOUT_MS, "stopping anvil", closed);
  };
  process.once("exit", kill);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => void stop().finally(() => process.exit(128 + constants.signals[signal])));
  }

  const listening = new Promise<string>((resolve, reject) => {
    child.on("error", reject);
    child.once("exit", (code, signal) => reject(new Error(`anvil ended early (${signal ?? code})`)));
    createInterface({ input: child.stdout }).on("line", (line) => {
      const address = /Listening on (127\.0\.0\.1:\d+)/.exec(line)?.[1];
      if (address) resolve(`http://${address}`);
    });
  });
  try {
    return await use(await within(START_TIMEOUT_MS, "starting anvil", listening));
  } finally {
    await stop();
  }
}
