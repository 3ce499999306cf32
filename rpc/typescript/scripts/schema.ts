// The three files in schema/, which tests keep equal to the Rust.

import { readFileSync } from "node:fs";

export interface Layout {
  bytes?: number;
  list?: [most: number, item: string];
  fields?: [name: string, type: string][];
  variants?: [number: number, type: string][];
}

/** The part of JSON Schema that the node uses. */
export interface JsonSchema {
  $ref?: string;
  type?: string | string[];
  const?: string;
  enum?: string[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: boolean | JsonSchema;
  required?: string[];
  allOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  default?: unknown;
  description?: string;
}

export interface Method {
  name: string;
  description?: string;
  params: { name: string; required: boolean; schema: JsonSchema }[];
  result: { schema: JsonSchema };
}

export interface Schema {
  layouts: Record<string, Layout>;
  tables: Record<string, { number: number; record: string }>;
  methods: Method[];
  components: Record<string, JsonSchema>;
}

/** Reads from the working folder, which npm makes the package's. */
export function readSchema(): Schema {
  const read = (name: string) => JSON.parse(readFileSync(`schema/${name}.json`, "utf8"));
  const { methods, components } = read("openrpc");
  return { layouts: read("layouts"), tables: read("tables"), methods, components: components.schemas };
}

export const refTo = (name: string): JsonSchema => ({ $ref: `#/components/schemas/${name}` });

export const nameIn = (ref: string) => ref.slice(ref.lastIndexOf("/") + 1);

/** The named types that a schema mentions itself. */
export function refsOf(schema: JsonSchema): string[] {
  const { $ref, items, properties = {}, allOf = [], anyOf = [], oneOf = [] } = schema;
  const parts = [items ?? [], Object.values(properties), allOf, anyOf, oneOf].flat();
  return [$ref ? nameIn($ref) : [], parts.flatMap(refsOf)].flat();
}

/** The `roots` and all that they lead to, in order of name. */
export function reachable(roots: string[], partsOf: (name: string) => string[]): string[] {
  const found = new Set(roots);
  for (const name of found) for (const part of partsOf(name)) found.add(part);
  return [...found].sort();
}
