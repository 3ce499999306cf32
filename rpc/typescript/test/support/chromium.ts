import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Browser } from "playwright-core";
import { skipFor } from "./environment.js";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);

/** Why the browser tests are skipped, if they are. In CI they fail instead. */
export const skip = skipFor(executablePath === undefined && "Chromium is not on PATH");

export function launch(): Promise<Browser> {
  if (!executablePath) throw new Error("Chromium is not on PATH");
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath, args });
}
