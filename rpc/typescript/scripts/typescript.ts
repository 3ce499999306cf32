// Writes a JSON Schema as a TypeScript type.

import { nameIn, type JsonSchema } from "./schema.js";

export interface Style {
  /** How to refer to a named type. */
  named(name: string): string;
  /** Whether a field that may be left out on the way in is always there. */
  isComplete?: boolean;
  isReadonly?: boolean;
}

const SCALARS: Record<string, string> = { boolean: "boolean", integer: "number", null: "null", number: "number", string: "string" };

export const indented = (text: string) => text.replace(/^(?=.)/gm, "  ");

export function comment(description?: string): string {
  return description ? `/** ${description.replace(/\s+/g, " ").replaceAll("*/", "* /")} */\n` : "";
}

function objectType({ properties, required = [], additionalProperties }: JsonSchema, style: Style): string {
  if (!properties && typeof additionalProperties === "object") return `Record<string, ${typeOf(additionalProperties, style)}>`;
  const fields = Object.entries(properties ?? {}).map(([name, field]) => {
    const mark = style.isComplete || required.includes(name) ? "" : "?";
    return `${comment(field.description)}${name}${mark}: ${typeOf(field, style)};`;
  });
  if (fields.length === 0) return "Record<string, never>";
  const line = `{ ${fields.join(" ")} }`;
  return line.includes("\n") || line.length > 100 ? `{\n${indented(fields.join("\n"))}\n}` : line;
}

function ownType(schema: JsonSchema, type: string, style: Style): string {
  if (type === "object") return objectType(schema, style);
  if (type !== "array") return SCALARS[type] ?? "unknown";
  const item = typeOf(schema.items ?? {}, style);
  return `${style.isReadonly ? "readonly " : ""}${/^[\w.]+$/.test(item) ? item : `(${item})`}[]`;
}

export function typeOf(schema: JsonSchema, style: Style): string {
  const { $ref, type, allOf = [], anyOf, oneOf } = schema;
  const words = schema.const === undefined ? schema.enum : [schema.const];
  if (words) return words.map((word) => JSON.stringify(word)).join(" | ");
  if ($ref) return /^Text\d+$/.test(nameIn($ref)) ? "string" : style.named(nameIn($ref));

  const parts = allOf.map((part) => typeOf(part, style));
  if (type) parts.push([type].flat().map((type) => ownType(schema, type, style)).join(" | "));
  if (anyOf) parts.push(anyOf.map((choice) => typeOf(choice, style)).join(" | "));
  if (oneOf) parts.push(`\n${indented(oneOf.map((choice) => `${comment(choice.description)}| ${typeOf(choice, style)}`).join("\n"))}`);
  return parts.length > 1 ? parts.map((part) => `(${part})`).join(" & ") : (parts[0] ?? "unknown");
}
