// The files attached to a PDF.
//
// An attachment is a stream, and a stream is never packed inside another object, so a scan finds every one. That
// includes any that a later edit of the PDF has replaced, and which a reader might show in its place.

import { concatBytes } from "@noble/hashes/utils.js";
import { Unzlib } from "fflate";

/** Deflate packs a thousandfold at most, so a piece of this size can overshoot the limit by only 16 MiB. */
const PIECE_BYTES = 16 * 1024;
const MAX_ATTACHMENTS = 64;
const MAX_DICTIONARY_BYTES = 4096;

/** One character for each byte. */
const asCharacters = (bytes: Uint8Array) => new TextDecoder("latin1").decode(bytes);

/** The signature may stand anywhere in the first kilobyte. A proof's own text could hold it too. */
export function isPdf(bytes: Uint8Array): boolean {
  return /^[^{]*%PDF-/.test(asCharacters(bytes.subarray(0, 1024)));
}

function inflate(packed: Uint8Array, spend: (bytes: number) => void): Uint8Array {
  const pieces: Uint8Array[] = [];
  const stream = new Unzlib((piece) => {
    spend(piece.length);
    pieces.push(piece);
  });
  try {
    for (let at = 0; at < packed.length; at += PIECE_BYTES) stream.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
  } catch (cause) {
    throw cause instanceof RangeError ? cause : new RangeError("the PDF's attachment is damaged", { cause });
  }
  return concatBytes(...pieces);
}

/** Where a stream's data ends. Its length may be kept in another object, and then only the keyword tells. */
function endOf(text: string, dictionary: string, start: number): number {
  const [, length] = /\/Length\s+(\d+)\s*[/>]/.exec(dictionary) ?? [];
  const stated = start + Number(length);
  if (/^\s*endstream/.test(length ? text.slice(stated, stated + 16) : "")) return stated;
  return text.indexOf("endstream", start);
}

/** Unpacks up to `maxBytes` in all. Throws a `RangeError`. */
export function attachmentsOf(pdf: Uint8Array, maxBytes: number): Uint8Array[] {
  const text = asCharacters(pdf);
  const attachments: Uint8Array[] = [];
  let left = maxBytes;
  const spend = (bytes: number) => {
    if ((left -= bytes) < 0) throw new RangeError(`the PDF's attachments unpack to over the limit of ${maxBytes / 2 ** 20} MiB`);
  };
  const streams = />>\s*stream\r?\n/g;
  let previousEnd = 0;
  while (streams.test(text)) {
    const start = streams.lastIndex;
    const before = text.slice(Math.max(previousEnd, start - MAX_DICTIONARY_BYTES), start);
    const dictionary = before.split(/\d\s+obj\b/).at(-1) ?? "";
    const end = endOf(text, dictionary, start);
    if (end < 0) throw new RangeError("the PDF is cut short");
    streams.lastIndex = previousEnd = end;
    if (!/\/Type\s*\/EmbeddedFile\b/.test(dictionary)) continue;
    if (attachments.length === MAX_ATTACHMENTS) throw new RangeError(`the PDF has over ${MAX_ATTACHMENTS} attachments`);

    const data = pdf.subarray(start, end);
    if (/\/Filter\s*(\/FlateDecode\b|\[\s*\/FlateDecode\s*\])/.test(dictionary)) attachments.push(inflate(data, spend));
    else if (!dictionary.includes("/Filter")) attachments.push(data);
    else throw new RangeError("the PDF's attachment is packed in a way that this release does not read");
  }
  return attachments;
}
