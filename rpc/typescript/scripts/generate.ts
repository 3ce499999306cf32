// Writes src/generated, the page and the signature vectors. With --check it only fails if one is out of date.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { buildPage, PAGE } from "./page.js";
import { readSchema } from "./schema.js";
import { SIGNATURES, signatureVectors } from "./signatures.js";
import { generatedSources } from "./sources.js";

function keep(path: string, text: string): void {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  if (process.argv.includes("--check")) {
    console.error(`${path} is out of date; run \`npm run generate\``);
    process.exitCode = 1;
  } else {
    writeFileSync(path, text);
  }
}

for (const [path, text] of generatedSources(readSchema())) keep(path, text);
// The page is built from those sources, so it comes last.
keep(PAGE, await buildPage());
keep(SIGNATURES, signatureVectors());
