// From the bytes of a file that someone chose to the text that is checked.

import { attachmentsOf, isPdf } from "./pdf.js";
import { reading, unreadable } from "./strict.js";

/** For a proof, a PDF, all that a PDF unpacks to, and a genesis. */
const MAX_FILE_BYTES = 64 * 2 ** 20;

export function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new RangeError(`the file is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB`);
}

/** UTF-8, or UTF-16 after a byte order mark, as some Windows programs save. Throws a `RangeError`. */
export function textOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding = first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new RangeError("the file is not text", { cause });
  }
}

function attachedProof(pdf: Uint8Array): string {
  const texts = attachmentsOf(pdf, MAX_FILE_BYTES).map((bytes) => new TextDecoder().decode(bytes).trim());
  const [proof, another] = new Set(texts.filter((text) => text.startsWith("{") && text.includes('"validator_changes"')));
  if (another) throw new RangeError("the PDF holds several proofs that differ");
  if (!proof) throw new RangeError("the PDF has no proof attached; printing or scanning a certificate loses it, so ask for the original file");
  return proof;
}

/** The text of the proof in a proof file or a certificate's PDF, still unchecked. Throws a `BadProofError`. */
export function proofIn(file: Uint8Array): string {
  return reading(() => {
    checkSize(file.length);
    return isPdf(file) ? attachedProof(file) : textOf(file);
  }, unreadable);
}
