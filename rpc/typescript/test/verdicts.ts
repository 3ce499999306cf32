// `node dist/test/verdicts.js GENESIS FOLDER` prints the verdict on each .json and .pdf file there, by its name.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BadProofError, proofIn, readGenesis, verifyProof } from "../src/index.js";

const [genesisFile, folder] = process.argv.slice(2);
if (!genesisFile || !folder) throw new Error("name a genesis file and a folder of proofs");
const genesis = readGenesis(readFileSync(genesisFile, "utf8"));

function verdictOn(path: string): object {
  try {
    const { concerns, losses } = verifyProof(proofIn(readFileSync(path)), genesis);
    return { valid: true, concerns, losses };
  } catch (error) {
    // Any other error is a fault of the verifier, and must not pass for a refusal.
    if (!(error instanceof BadProofError)) throw new Error(`the verifier failed on ${path}`, { cause: error });
    return { valid: false, error: error.message };
  }
}

const names = readdirSync(folder).filter((name) => /\.(json|pdf)$/.test(name));
console.log(JSON.stringify(Object.fromEntries(names.sort().map((name) => [name, verdictOn(join(folder, name))]))));
