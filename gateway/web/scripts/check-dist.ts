// Fails unless dist/, which is committed so that the gateway builds without Node.js, is what the sources give now.

import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { build } from "vite";

const contents = (folder: string) => new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

const outDir = mkdtempSync(join(tmpdir(), "daucus-pages-"));
try {
  await build({ logLevel: "warn", build: { outDir, emptyOutDir: true } });
  if (!isDeepStrictEqual(contents(outDir), contents("dist"))) {
    console.error("dist/ is out of date; run `npm run build` and commit it");
    process.exitCode = 1;
  }
} finally {
  rmSync(outDir, { recursive: true });
}
