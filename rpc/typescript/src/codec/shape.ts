// How a type is laid out in bytes, and named in JSON. Parts are given by their types' names.

/** A field's name and type, and its value if it is left out. */
export type Field = readonly [name: string, type: string, fallback?: unknown];

export type Variant = readonly [number: number, name: string, fields: readonly Field[]];

export type Shape =
  | { kind: "bool" }
  | { kind: "uint"; bytes: number }
  /** With no `length`, a count comes first. */
  | { kind: "bytes"; length?: number }
  | { kind: "text"; most: number }
  | { kind: "alias"; of: string }
  | { kind: "option"; of: string }
  | { kind: "list"; of: string; most: number }
  | { kind: "struct"; fields: readonly Field[] }
  /** A `word` is written as its variant's name, and a `tagged` value as an object with that name as `type`. */
  | { kind: "word" | "tagged"; variants: readonly Variant[] };

export type Shapes = Readonly<Record<string, Shape>>;

/** The entry of that name. The names come from the generator, so a missing one is the caller's mistake. */
export function shapeIn(shapes: Shapes, type: string): Shape {
  const shape = Object.hasOwn(shapes, type) ? shapes[type] : undefined;
  if (!shape) throw new TypeError(`there is no type ${type}`);
  return shape;
}
