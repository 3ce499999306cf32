// Joins the page's two inputs, a file and a genesis, to its verdict.

import { BadProofError } from "../src/errors.js";
import { proofIn } from "../src/verify/file.js";
import { verifyProof } from "../src/verify/proof.js";
import { element, nodesOf, type Content } from "./dom.js";
import { bytesOf, isServed, reasonOf, showTrust, trustOfFile, trustOfNode, type Trust } from "./trust.js";
import { authentic, notChecked, notValid } from "./verdict.js";

const byId = (id: string) => document.getElementById(id) as HTMLElement;
const fill = (id: string, content: Content) => byId(id).replaceChildren(...nodesOf(content));

const nodeTrust = trustOfNode();
let trust = nodeTrust;
let files: File[] = [];
/** Counts the changes, so that a slow check never shows its verdict after a later one has begun. */
let turn = 0;

async function verdictOn([file, another]: File[], trusted: Trust): Promise<Content> {
  if (!file) return null;
  if (another) return notChecked("several files were dropped", "Check one at a time.");
  if ("lacking" in trusted) return notChecked(trusted.lacking, "Choose the registry’s genesis file below, and the check will run.");
  try {
    return authentic(verifyProof(proofIn(await bytesOf(file)), trusted.genesis), trusted, file.name);
  } catch (error) {
    return error instanceof BadProofError ? notValid(error, trusted, file.name) : notChecked(reasonOf(error));
  }
}

async function update(): Promise<void> {
  const own = ++turn;
  fill("result", files.length > 0 && element("p.card", "Checking…"));
  byId("forget").hidden = !isServed || trust === nodeTrust;
  const trusted = await trust;
  if (own !== turn) return;
  fill("trust", showTrust(trusted));
  const verdict = await verdictOn(files, trusted);
  if (own !== turn) return;
  fill("result", verdict);
  document.getElementById("verdict")?.focus();
}

/** The input is emptied when it opens, or choosing a file of the same name again would change nothing. */
function onChoice(id: string, take: (file: File) => void): void {
  const input = byId(id) as HTMLInputElement;
  input.addEventListener("click", () => (input.value = ""));
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    if (!file) return;
    take(file);
    void update();
  });
}

const clear = (id: string) => ((byId(id) as HTMLInputElement).value = "");

onChoice("proof", (file) => (files = [file]));
onChoice("genesis", (file) => (trust = trustOfFile(file)));
byId("forget").addEventListener("click", () => {
  trust = nodeTrust;
  clear("genesis");
  byId("genesis").focus();
  void update();
});

// Whatever is dropped is taken for a proof. A genesis is trusted only if it is chosen as one.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  const dropped = [...(event.dataTransfer?.files ?? [])];
  if (dropped.length === 0) return;
  files = dropped;
  clear("proof");
  void update();
});

for (const part of document.querySelectorAll<HTMLElement>(isServed ? ".scripted, .served" : ".scripted")) part.hidden = false;
fill("trust", element("p.muted", "Loading…"));
void update();
