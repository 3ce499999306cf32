import { deflateSync } from "node:zlib";

/** A PDF with one more compressed attachment at its end, as an edit would leave it. */
export function withAttachment(pdf: Uint8Array | string, contents: Uint8Array | string): Buffer {
  const packed = deflateSync(contents);
  const start = `\n900 0 obj\n<< /Type /EmbeddedFile /Length ${packed.length} /Filter /FlateDecode >>\nstream\n`;
  return Buffer.concat([pdf, start, packed, "\nendstream\nendobj\n"].map((part) => Buffer.from(part)));
}
