// The genesis that every check starts from, and where it came from.

import { checkSize, textOf } from "../src/verify/file.js";
import { readGenesis, type Genesis } from "../src/verify/genesis.js";
import { code, element, facts, written, type Content } from "./dom.js";
import { moment, sentence } from "./words.js";

/** With no `file`, the genesis came from the node that served the page. */
export interface Trusted {
  genesis: Genesis;
  file?: string;
}

export type Trust = Trusted | { lacking: string };

const TIMEOUT_MS = 30_000;

export const isServed = location.protocol.startsWith("http");

export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

async function download(): Promise<Uint8Array> {
  const response = await fetch("/genesis.json", { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok || !response.body) throw new Error(`it answered with HTTP ${response.status}`);
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, output) {
      checkSize((size += piece.length));
      output.enqueue(piece);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(bounded)).arrayBuffer());
}

export async function trustOfNode(): Promise<Trust> {
  if (!isServed) return { lacking: "no genesis file is chosen yet" };
  try {
    return { genesis: readGenesis(textOf(await download())) };
  } catch (error) {
    return { lacking: `this node’s genesis could not be loaded (${reasonOf(error)})` };
  }
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  checkSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

/** A file that cannot be read leaves nothing trusted, rather than the node's genesis unnoticed. */
export async function trustOfFile(file: File): Promise<Trust> {
  try {
    return { genesis: readGenesis(textOf(await bytesOf(file))), file: file.name };
  } catch (error) {
    return { lacking: reasonOf(error) };
  }
}

export const sourceOf = ({ file }: Trusted): Content => (file === undefined ? `this node, ${location.host}` : ["your file ", written(file)]);

export function showTrust(trust: Trust): Content {
  const meaning = "A genesis file founds a registry’s chain, and names its first validators, who sign its records.";
  if ("lacking" in trust) {
    return [element("p.doubtful", written(sentence(trust.lacking))), element("p.muted", `${meaning} Get it from a member, and choose it below.`)];
  }
  const { name, chain, time } = trust.genesis;
  return [
    facts(["Name", written(name)], ["Chain id", code(chain)], ["Founded", moment(time)], ["Genesis from", sourceOf(trust)]),
    element("p.muted", `${meaning} Anyone can found a chain under any name, so compare this id with one from a member that you trust.`),
  ];
}
