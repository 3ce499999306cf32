// Reads JSON that people will read too. Nothing in it may be passed over, since that could mislead them.

import { printParseErrorCode, visit } from "jsonc-parser";
import { canonical } from "../codec/decode.js";
import { badValue, exactNumber, isObject } from "../codec/values.js";
import { BadProofError } from "../errors.js";
import type { Types } from "../generated/json.js";

const MAX_DEPTH = 128;

/** An array or an object that has yet to end. */
type Open = unknown[] | { fields: Map<string, unknown>; next: string };

/** Refuses a repeated field, and any number but a whole one, which it never rounds. Throws a `RangeError`. */
export function parseStrictly(json: string): unknown {
  const text = json.replace(/^\uFEFF/, "");
  const whole: unknown[] = [];
  const open: Open[] = [];
  const add = (value: unknown) => {
    const parent = open.at(-1) ?? whole;
    if (Array.isArray(parent)) parent.push(value);
    else parent.fields.set(parent.next, value);
  };
  const begin = (container: Open) => {
    if (open.push(container) > MAX_DEPTH) throw new RangeError("it is nested too deeply");
  };
  const end = () => {
    const container = open.pop();
    add(container && "fields" in container ? Object.fromEntries(container.fields) : container);
  };
  visit(
    text,
    {
      onArrayBegin: () => begin([]),
      onArrayEnd: end,
      onObjectBegin: () => begin({ fields: new Map(), next: "" }),
      onObjectEnd: end,
      onObjectProperty(name) {
        const object = open.at(-1) as Exclude<Open, unknown[]>;
        // A parser keeps the last of two, and a person sees the first.
        if (object.fields.has(name)) throw new RangeError(`it has the field ${JSON.stringify(name.slice(0, 80))} twice`);
        object.next = name;
      },
      onLiteralValue(value, offset, length) {
        if (typeof value !== "number") return add(value);
        const digits = text.slice(offset, offset + length);
        if (!/^\d{1,20}$/.test(digits)) throw badValue(digits, "a whole number that fits");
        add(exactNumber(BigInt(digits)));
      },
      onError(error, _offset, _length, line) {
        const flaw = printParseErrorCode(error).replace(/(?<!^)[A-Z]/g, " $&").toLowerCase();
        throw new RangeError(`it is not JSON (${flaw} on line ${line + 1})`);
      },
    },
    { disallowComments: true },
  );
  return whole[0];
}

/** An object that has no fields but these. */
export function withFields<Name extends string>(value: unknown, names: readonly Name[]): Record<Name, unknown> {
  if (!isObject(value)) throw badValue(value, `an object with the fields ${names.join(", ")}`);
  const unknown = Object.keys(value).find((name) => !names.includes(name as Name));
  if (unknown !== undefined) throw badValue(unknown, "a field here");
  return value;
}

export function asList(value: unknown, name: string): unknown[] {
  if (!Array.isArray(value)) throw new RangeError(`it has no list of ${name}`);
  return value;
}

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  const entries = Object.entries(a);
  return entries.length === Object.keys(b).length && entries.every(([key, value]) => isSame(value, Reflect.get(b, key)));
}

/** A value that is written just as a node writes it, and so says nothing more than its bytes do. */
export function exactly<T extends keyof Types>(type: T, value: unknown): Types[T] {
  if (!isSame(canonical(type, value), value)) throw new RangeError(`a value of type ${type} is not written as a node writes it`);
  return value as Types[T];
}

/** Runs a reader, and throws what `explain` makes of any `RangeError`'s message. */
export function reading<T>(read: () => T, explain: (reason: string) => Error): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof RangeError ? explain(error.message) : error;
  }
}

export const unreadable = (reason: string) => new BadProofError("unreadable", `it cannot be read: ${reason}`);
