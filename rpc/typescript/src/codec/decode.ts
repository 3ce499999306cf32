// Borsh to the JSON form that a node gives. Bytes that are not exactly one value are a `RangeError`.

import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import type { Types } from "../generated/json.js";
import { SHAPES } from "../generated/shapes.js";
import { encodeAs } from "./encode.js";
import { FORMS } from "./forms.js";
import { shapeIn, type Field, type Shape } from "./shape.js";
import { badValue, exactNumber } from "./values.js";

const COUNT_BYTES = 4;
const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Takes bytes from the front, and never reads past the end. */
export class Reader {
  #at = 0;

  constructor(readonly bytes: Uint8Array) {}

  take(length: number): Uint8Array {
    if (length > this.bytes.length - this.#at) throw new RangeError("the bytes end too soon");
    return this.bytes.subarray(this.#at, (this.#at += length));
  }

  uint(bytes: number): bigint {
    return this.take(bytes).reduceRight((whole, byte) => (whole << 8n) | BigInt(byte), 0n);
  }

  flag(): boolean {
    const byte = this.uint(1);
    if (byte > 1n) throw badValue(byte, "0 or 1");
    return byte === 1n;
  }

  count(most = Infinity): number {
    const count = Number(this.uint(COUNT_BYTES));
    if (count > Math.min(most, this.bytes.length - this.#at)) throw badValue(count, "a length that fits");
    return count;
  }

  finish(): void {
    if (this.#at < this.bytes.length) throw new RangeError("there are bytes after the value");
  }
}

function readText(bytes: Uint8Array): string {
  try {
    return UTF8.decode(bytes);
  } catch (cause) {
    throw new RangeError("a text is not UTF-8", { cause });
  }
}

function readFields(reader: Reader, fields: readonly Field[]): Record<string, unknown> {
  return Object.fromEntries(fields.map(([name, type]) => [name, read(reader, type)]));
}

function readPlain(reader: Reader, shape: Shape, type: string): unknown {
  switch (shape.kind) {
    case "bool":
      return reader.flag();
    case "uint":
      return exactNumber(reader.uint(shape.bytes));
    case "bytes":
      return bytesToHex(reader.take(shape.length ?? reader.count()));
    case "text":
      return readText(reader.take(reader.count(shape.most)));
    case "alias":
      return read(reader, shape.of);
    case "option":
      return reader.flag() ? read(reader, shape.of) : null;
    case "list":
      return Array.from({ length: reader.count(shape.most) }, () => read(reader, shape.of));
    case "struct":
      return readFields(reader, shape.fields);
    case "word":
    case "tagged": {
      const number = Number(reader.uint(1));
      const variant = shape.variants.find((variant) => variant[0] === number);
      if (!variant) throw badValue(number, `the number of a kind of ${type}`);
      return shape.kind === "word" ? variant[1] : { type: variant[1], ...readFields(reader, variant[2]) };
    }
  }
}

function read(reader: Reader, type: string): unknown {
  const plain = readPlain(reader, shapeIn(SHAPES, type), type);
  return FORMS[type]?.show(plain) ?? plain;
}

/** As `decode`, for a type that is known only at run time. */
export function decodeAs(type: string, bytes: Uint8Array | string): unknown {
  const reader = new Reader(typeof bytes === "string" ? hexToBytes(bytes) : bytes);
  const value = read(reader, type);
  reader.finish();
  return value;
}

/** The value of these bytes, which may be given in hexadecimal. */
export function decode<T extends keyof Types>(type: T, bytes: Uint8Array | string): Types[T] {
  return decodeAs(type, bytes) as Types[T];
}

/** The one way that a node writes this value. */
export function canonical(type: string, value: unknown): unknown {
  return decodeAs(type, encodeAs(type, value));
}
