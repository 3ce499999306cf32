// The text of each file in src/generated.

import { DECIMALS } from "../src/amount.js";
import type { Shapes } from "../src/codec/shape.js";
import { reachable, refsOf, type JsonSchema, type Method, type Schema } from "./schema.js";
import { isNamed, jsonSchemaOf, shapesOf } from "./shapes.js";
import { keyOf } from "./tables.js";
import { comment, indented, typeOf, type Style } from "./typescript.js";

const NOTICE = "// Made from schema/ by `npm run generate`. Do not edit.\n";

/** What may be given in place of a string. */
const ALSO_TAKEN: Record<string, string> = { Amount: "bigint", Grams: "bigint", Ratio: "bigint", Timestamp: "Date" };

const block = (lines: string[]) => `{\n${indented(lines.join("\n"))}\n}`;
const literal = (entries: [string, unknown][]) => block(entries.map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)},`));
const file = (...parts: string[]) => `${[NOTICE, ...parts].join("\n").replace(/ +$/gm, "")}`;

class Sources {
  readonly #shapes: Shapes;
  readonly #encoded: string[];

  constructor(readonly schema: Schema) {
    this.#shapes = shapesOf(schema);
    this.#encoded = Object.keys(this.#shapes).filter(isNamed);
  }

  /** The node's own schema has the descriptions, but lacks the types that no method carries. */
  #jsonSchema(name: string): JsonSchema {
    return this.schema.components[name] ?? jsonSchemaOf(this.#shapes, name);
  }

  #reachable(roots: string[]): string[] {
    return reachable(roots, (name) => refsOf(this.#jsonSchema(name))).filter((name) => !/^Text\d+$/.test(name));
  }

  #declarations(roots: string[], typeFor: (name: string, schema: JsonSchema) => string): string {
    const declared = this.#reachable([...roots, ...this.#encoded]).map((name) => {
      const schema = this.#jsonSchema(name);
      return `${comment(schema.description)}export type ${name} = ${typeFor(name, schema)};\n`;
    });
    const types = block(this.#encoded.map((name) => `${name}: ${name};`));
    return file(...declared, `/** The types that have an encoding, by name. */\nexport interface Types ${types}\n`);
  }

  json(): string {
    const roots = this.schema.methods.flatMap(({ result }) => refsOf(result.schema));
    const subjects = this.schema.methods.flatMap(({ params }) => params.flatMap(({ schema }) => refsOf(schema)));
    return this.#declarations([...roots, ...subjects], (name, schema) => typeOf(schema, { named: String, isComplete: name in this.#shapes }));
  }

  input(): string {
    const roots = this.schema.methods.flatMap(({ params }) => params.flatMap(({ schema }) => refsOf(schema)));
    return this.#declarations(roots, (name, schema) =>
      name in ALSO_TAKEN ? `${ALSO_TAKEN[name]} | string` : typeOf(schema, { named: String, isReadonly: true }),
    );
  }

  shapes(): string {
    return file(`import type { Shapes } from "../codec/shape.js";\n`, `export const SHAPES: Shapes = ${literal(Object.entries(this.#shapes))};\n`);
  }

  tables(): string {
    const tables = Object.entries(this.schema.tables).map(([name, table]) => ({ name, ...table, key: keyOf(this.schema, name, table.record) }));
    const keyType = (type: string) => typeOf(isNamed(type) ? { $ref: type } : jsonSchemaOf(this.#shapes, type), INPUT);
    const keys = tables.map(({ name, key }) => `${name}: [${key.map(([path, type]) => `${path.split(".").at(-1)}: ${keyType(type)}`).join(", ")}];`);
    return file(
      IMPORTS,
      `/** What each table holds. */\nexport interface Records ${block(tables.map(({ name, record }) => `${name}: Json.${record};`))}\n`,
      `/** The parts of each table's key. */\nexport interface Keys ${block(keys)}\n`,
      `export const TABLES = ${literal(tables.map(({ name, ...table }) => [name, table]))} as const;\n`,
    );
  }

  /** The parameters in which a `bigint` may stand for a decimal string, each with its type or that of its items. */
  #withFigures({ name: method, params }: Method): [string, string][] {
    return params.flatMap(({ name, schema }) => {
      const [type = ""] = refsOf(schema);
      if (!this.#reachable(refsOf(schema)).some((part) => part in DECIMALS)) return [];
      if (!(type in this.#shapes)) throw new Error(`${name} of ${method} holds decimal figures, and its type has no layout`);
      return [[name, type]];
    });
  }

  methods(): string {
    // A subscription needs a WebSocket, which `followBlocks` has.
    const methods = this.schema.methods.filter(({ name }) => !/_(un)?subscribe/.test(name));
    const entries = methods.map(({ name, description, params, result }) => {
      const properties = Object.fromEntries(params.map(({ name, schema }) => [name, schema]));
      const required = params.filter(({ required }) => required).map(({ name }) => name);
      const parts = [`params: ${typeOf({ type: "object", properties, required }, INPUT)};`, `result: ${typeOf(result.schema, JSON_FORM)};`];
      return `${comment(description)}${JSON.stringify(name)}: ${block(parts)};`;
    });
    const figures = methods.map((method) => [method.name, this.#withFigures(method)] as [string, unknown[]]).filter(([, params]) => params.length > 0);
    return file(
      IMPORTS,
      `export interface Methods ${block(entries)}\n`,
      "/** The parameters that hold decimal figures, each with its type or that of its items. */\n" +
        `export const WITH_FIGURES: Partial<Record<keyof Methods, [param: string, type: string][]>> = ${literal(figures)};\n`,
    );
  }
}

const IMPORTS = `import type * as Input from "./input.js";\nimport type * as Json from "./json.js";\n`;
const INPUT: Style = { named: (name) => `Input.${name}`, isReadonly: true };
const JSON_FORM: Style = { named: (name) => `Json.${name}` };

/** Each file's path and text. */
export function generatedSources(schema: Schema): [path: string, text: string][] {
  const sources = new Sources(schema);
  return (["shapes", "json", "input", "tables", "methods"] as const).map((name) => [`src/generated/${name}.ts`, sources[name]()]);
}
