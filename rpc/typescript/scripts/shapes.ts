// Joins each type's Borsh layout with what its JSON Schema says: the names of variants, and the defaults of fields.

import { FORMS } from "../src/codec/forms.js";
import { shapeIn, type Field, type Shape, type Shapes, type Variant } from "../src/codec/shape.js";
import { reachable, refTo, type JsonSchema, type Layout, type Schema } from "./schema.js";

const ROOTS = ["CertifiedBlock", "Founding", "Receipt", "Transaction"];

/** No method carries a genesis, so the node's schema lacks these defaults. */
const GENESIS_DEFAULTS: Record<string, Record<string, unknown>> = {
  FoundingAccount: { roles: [], gov: "0", usdc: "0" },
  FoundingSymbol: { floor_price: "0" },
};

const snakeCase = (name: string) => name.replace(/(?<!^)[A-Z]/g, "_$&").toLowerCase();

export const tagOf = (variant: JsonSchema) => variant.const ?? variant.properties?.type?.const;

function layoutIn({ layouts }: Schema, type: string): Layout {
  const layout = layouts[type];
  if (!layout) throw new Error(`schema/layouts.json lacks ${type}`);
  return layout;
}

function fieldsOf(fields: [string, string][], json?: JsonSchema, defaults?: Record<string, unknown>): Field[] {
  return fields.map(([name, type]) => {
    const fallback = json?.properties?.[name]?.default ?? defaults?.[name];
    return fallback === undefined ? [name, type] : [name, type, fallback];
  });
}

function variantOf(schema: Schema, type: string, [number, variant]: [number, string]): Variant {
  const plainName = snakeCase(variant.slice(`${type}__`.length));
  const json = schema.components[type]?.oneOf?.find((it) => tagOf(it)?.replaceAll("-", "_") === plainName);
  let { fields = [] } = layoutIn(schema, variant);
  const [[name, wrapped] = []] = fields;
  // In JSON, the fields of a wrapped struct stand beside the tag.
  if (name === "" && wrapped) fields = type in FORMS ? [["value", wrapped]] : (layoutIn(schema, wrapped).fields ?? fields);
  return [number, (json && tagOf(json)) ?? plainName, fieldsOf(fields, json)];
}

function shapeOf(schema: Schema, type: string): Shape {
  const { bytes, list, fields = [], variants } = layoutIn(schema, type);
  if (type === "bool") return { kind: "bool" };
  if (bytes !== undefined) return /^u\d+$/.test(type) ? { kind: "uint", bytes } : { kind: "bytes", length: bytes };
  if (list) {
    const [most, of] = list;
    if (type === "String" || type.startsWith("Text<")) return { kind: "text", most };
    return of === "u8" ? { kind: "bytes" } : { kind: "list", of, most };
  }
  if (type.startsWith("Option<")) return { kind: "option", of: type.slice("Option<".length, -1) };
  if (variants) {
    const all = variants.map((variant) => variantOf(schema, type, variant));
    return { kind: all.every(([, , fields]) => fields.length === 0) ? "word" : "tagged", variants: all };
  }
  const [[name, of] = []] = fields;
  if (name === "" && of && fields.length === 1) return { kind: "alias", of };
  return { kind: "struct", fields: fieldsOf(fields, schema.components[type], GENESIS_DEFAULTS[type]) };
}

function partsOf(shape: Shape): string[] {
  if ("of" in shape) return [shape.of];
  const fields = "variants" in shape ? shape.variants.flatMap(([, , fields]) => fields) : "fields" in shape ? shape.fields : [];
  return fields.map(([, type]) => type);
}

/** Every type that a transaction, block, receipt, record or genesis can hold. */
export function shapesOf(schema: Schema): Shapes {
  const roots = [...ROOTS, ...Object.values(schema.tables).map(({ record }) => record)];
  const types = reachable(roots, (type) => partsOf(shapeOf(schema, type)));
  return Object.fromEntries(types.map((type) => [type, shapeOf(schema, type)]));
}

/** Whether a type has a name of its own, unlike `u64` or `Option<Amount>`. */
export const isNamed = (type: string) => /^[A-Z]\w*$/.test(type) && type !== "String";

/** The JSON that the codec reads and writes for a type. */
export function jsonSchemaOf(shapes: Shapes, type: string): JsonSchema {
  const part = (type: string) => (isNamed(type) ? refTo(type) : jsonSchemaOf(shapes, type));
  const isRequired = ([, type, fallback]: Field) => fallback === undefined && shapeIn(shapes, type).kind !== "option";
  const object = (fields: readonly Field[], tag: Record<string, JsonSchema> = {}): JsonSchema => ({
    type: "object",
    properties: { ...tag, ...Object.fromEntries(fields.map(([name, type]) => [name, part(type)])) },
    required: [...Object.keys(tag), ...fields.filter(isRequired).map(([name]) => name)],
  });
  if (type in FORMS) return { type: "string" };
  const shape = shapeIn(shapes, type);
  switch (shape.kind) {
    case "bool":
      return { type: "boolean" };
    case "uint":
      return { type: "integer" };
    case "text":
      return { type: "string" };
    case "bytes":
      throw new Error(`${type} is in a type with no entry in src/codec/forms.ts, so its JSON is unknown`);
    case "alias":
      return part(shape.of);
    case "option":
      return { anyOf: [part(shape.of), { type: "null" }] };
    case "list":
      return { type: "array", items: part(shape.of) };
    case "struct":
      return object(shape.fields);
    case "word":
      return { oneOf: shape.variants.map(([, name]) => ({ const: name })) };
    case "tagged":
      return { oneOf: shape.variants.map(([, name, fields]) => object(fields, { type: { const: name } })) };
  }
}
