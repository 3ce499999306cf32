// Values to Borsh. Whatever has no exact encoding is a `RangeError` that names the field.

import { hexToBytes } from "@noble/hashes/utils.js";
import type { Types } from "../generated/input.js";
import { SHAPES } from "../generated/shapes.js";
import { FORMS } from "./forms.js";
import { shapeIn, type Field } from "./shape.js";
import { badValue, isObject, matching, textBytes, unsigned } from "./values.js";

const COUNT_BYTES = 4;

export interface EncodeOptions {
  /** Passes over fields that a type does not have, which are otherwise refused as likely misspellings. */
  ignoreUnknown?: boolean;
}

class Writer {
  readonly bytes: number[] = [];
  /** The way to the value being written. It is left as it stands when that throws. */
  readonly path: (string | number)[] = [];

  constructor(readonly options: EncodeOptions) {}

  value(type: string, given: unknown): void {
    const shape = shapeIn(SHAPES, type);
    const form = FORMS[type];
    const value = form ? form.read(given) : given;
    switch (shape.kind) {
      case "bool":
        if (typeof value !== "boolean") throw badValue(value, "true or false");
        return this.#uint(Number(value), 1);
      case "uint":
        return this.#uint(value, shape.bytes);
      case "bytes": {
        const bytes = hexToBytes(matching(value, /^[\da-f]*$/i, "hexadecimal"));
        if (shape.length === undefined) return this.#counted(bytes);
        if (bytes.length !== shape.length) throw badValue(value, `${shape.length} bytes long`);
        return this.#raw(bytes);
      }
      case "text":
        return this.#counted(textBytes(value, shape.most));
      case "alias":
        return this.value(shape.of, value);
      case "option":
        if (value === undefined || value === null) return this.#uint(0, 1);
        this.#uint(1, 1);
        return this.value(shape.of, value);
      case "list":
        if (!Array.isArray(value) || value.length > shape.most) throw badValue(value, `a list of at most ${shape.most}`);
        this.#uint(value.length, COUNT_BYTES);
        for (const [index, item] of value.entries()) this.#part(index, shape.of, item);
        return;
      case "struct":
        if (!isObject(value)) throw badValue(value, "an object");
        return this.#fields(shape.fields, value);
      case "word":
      case "tagged": {
        const { type: name, ...fields } = shape.kind === "word" ? { type: value } : isObject(value) ? value : {};
        const variant = shape.variants.find((variant) => variant[1] === name);
        if (!variant) throw badValue(name ?? value, `a kind of ${type}`);
        this.#uint(variant[0], 1);
        return this.#fields(variant[2], fields);
      }
    }
  }

  #fields(fields: readonly Field[], given: Record<string, unknown>): void {
    const unknown = Object.keys(given).find((key) => !fields.some(([name]) => name === key));
    if (unknown !== undefined && !this.options.ignoreUnknown) throw badValue(unknown, "a field here");
    for (const [name, type, fallback] of fields) this.#part(name, type, given[name] === undefined ? fallback : given[name]);
  }

  #part(step: string | number, type: string, value: unknown): void {
    this.path.push(step);
    this.value(type, value);
    this.path.pop();
  }

  #uint(value: unknown, bytes: number): void {
    let rest = unsigned(value, bytes);
    for (let written = 0; written < bytes; written++, rest >>= 8n) this.bytes.push(Number(rest & 0xffn));
  }

  #counted(bytes: Uint8Array): void {
    this.#uint(bytes.length, COUNT_BYTES);
    this.#raw(bytes);
  }

  #raw(bytes: Uint8Array): void {
    for (const byte of bytes) this.bytes.push(byte);
  }
}

/** As `encode`, for a type that is known only at run time. */
export function encodeAs(type: string, value: unknown, options: EncodeOptions = {}): Uint8Array {
  const writer = new Writer(options);
  try {
    writer.value(type, value);
  } catch (error) {
    if (error instanceof RangeError && writer.path.length > 0) error.message = `${writer.path.join(".")}: ${error.message}`;
    throw error;
  }
  return Uint8Array.from(writer.bytes);
}

/** The bytes of a value, which may be in the node's JSON form or hold `bigint` figures and `Date`s. */
export function encode<T extends keyof Types>(type: T, value: Types[T]): Uint8Array {
  return encodeAs(type, value);
}
