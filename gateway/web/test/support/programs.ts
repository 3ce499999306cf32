// The outside programs that the tests need.

import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

const paths = {
  DAUCUS: process.env.DAUCUS && resolve(process.env.DAUCUS),
  Chromium: onPath("chromium", "chromium-browser", "google-chrome"),
};

export function pathOf(program: keyof typeof paths): string {
  const path = paths[program];
  if (!path) throw new Error(`${program} is missing; see "Tests" in the README`);
  return path;
}

const missing = Object.entries(paths).find(([, path]) => !path)?.[0];

/** Why the browser tests are skipped, if they are. In CI they run all the same, and so fail. */
export const skip = process.env.CI !== "true" && missing !== undefined && `SKIPPED: ${missing} is missing`;
