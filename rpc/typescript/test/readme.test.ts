import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { skipWithout } from "./support/environment.js";
import { weighbridgeLog } from "./support/log.js";
import { Workshop } from "./support/workshop.js";

test("the README's examples run in order as one program", { skip: skipWithout("DAUCUS"), timeout: 180_000 }, async (t) => {
  const workshop = new Workshop();
  t.after(() => workshop.end());
  const url = await workshop.startTestnet(1);
  workshop.write("log.csv", weighbridgeLog([95]));
  await workshop.runAll(`
    participant ceiling recycler --role recycler --monthly-kg 900000 --from endorser
    massid import log.csv --from integrator
    massid audit --all --methodology bold-recycling --attest --from verifier
    massid record --all --from operator
    certificate issue --all --methodology bold-recycling --from operator`);

  const examples = [...readFileSync("README.md", "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code).join("\n");
  mkdirSync(workshop.path("node_modules"));
  symlinkSync(process.cwd(), workshop.path("node_modules/daucus-client"));
  const env = { DAUCUS_RPC: url, DAUCUS_KEYS: workshop.path("net/keys"), DAUCUS_GENESIS: workshop.path("net/genesis.json") };
  const { stdout } = await promisify(execFile)(process.execPath, [workshop.write("examples.mjs", examples)], { env, signal: t.signal });

  // Each `console.log` is followed by what it prints.
  const promised = [...examples.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, words]) => words);
  assert.ok(promised.length > 0);
  assert.deepEqual(stdout.trimEnd().split("\n"), promised);
});
