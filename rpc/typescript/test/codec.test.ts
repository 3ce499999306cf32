import assert from "node:assert/strict";
import { test } from "node:test";
import { hex } from "@scure/base";
import { nameIn, readSchema, type JsonSchema } from "../scripts/schema.js";
import { isNamed, jsonSchemaOf } from "../scripts/shapes.js";
import { canonical, decodeAs } from "../src/codec/decode.js";
import { encodeAs } from "../src/codec/encode.js";
import { SHAPES } from "../src/generated/shapes.js";
import { decode, encode, Key, signTransaction, type Input } from "../src/index.js";
import { Arbitrary } from "./support/arbitrary.js";
import { skipWithout } from "./support/environment.js";
import { Workshop } from "./support/workshop.js";

const key = new Key("01".repeat(32));
const start = { chain: "00".repeat(32), sender: key.address, lane: 0, nonce: 0, expires_at: "2100-01-01T00:00:00.000Z", reference: null };

/** What a schema says of a value's form, however it is spelt. */
function outline(schema: JsonSchema): unknown {
  const { $ref, type, allOf, anyOf, oneOf, items, properties, required = [] } = schema;
  // The name of a pool or a link is encoded as a symbol.
  if ($ref) return nameIn($ref).replace(/^Text\d+$/, "string").replace(/^(Pool|Link)Name$/, "Symbol");
  if (schema.const !== undefined) return `"${schema.const}"`;
  if (schema.enum) return schema.enum.map((word) => `"${word}"`).sort();
  if (allOf?.length === 1) return outline(allOf[0]!);
  if (oneOf) return oneOf.flatMap(outline).sort();
  if (anyOf) return anyOf.map(outline);
  if (Array.isArray(type)) return type.map((type) => outline({ ...schema, type }));
  if (type === "array") return { items: items && outline(items) };
  if (type !== "object") return type;
  return Object.fromEntries(Object.entries(properties ?? {}).map(([name, field]) => [required.includes(name) ? name : `${name}?`, outline(field)]));
}

test("each type's JSON is what the codec takes it to be; an irregular one needs an entry in src/codec/forms.ts", () => {
  const { components } = readSchema();
  const described = Object.keys(SHAPES).filter((type) => isNamed(type) && type in components);
  assert.ok(["Action", "Event", "Refusal", "Holder"].every((type) => described.includes(type)));
  for (const type of described) assert.deepEqual({ [type]: outline(jsonSchemaOf(SHAPES, type)) }, { [type]: outline(components[type]!) });
});

test("values of every type and variant survive their bytes, which must be whole", () => {
  for (const type of Object.keys(SHAPES)) {
    const arbitrary = new Arbitrary(1);
    for (const value of [arbitrary.value(type), arbitrary.value(type), ...(["Action", "Event", "Refusal"].includes(type) ? arbitrary.variants(type) : [])]) {
      const bytes = encodeAs(type, value);
      assert.deepEqual(decodeAs(type, bytes), value, type);
      assert.throws(() => decodeAs(type, bytes.subarray(0, -1)), RangeError, type);
      assert.throws(() => decodeAs(type, Uint8Array.of(...bytes, 0)), RangeError, type);
    }
  }
});

test("every action has the id and the JSON that the program gives it", { skip: skipWithout("DAUCUS") }, async (t) => {
  const workshop = new Workshop();
  t.after(() => workshop.end());
  for (let seed = 1; seed <= 10; seed++) {
    const arbitrary = new Arbitrary(seed);
    const proposal = { type: "propose", title: "Every change", description: null, changes: arbitrary.variants("Change") };
    const body = { ...start, actions: [...arbitrary.variants("Action"), proposal] as Input.Action[] };
    const authority = { threshold: 1, keys: [key.publicKey] };
    workshop.write("unsigned.json", JSON.stringify({ format: 1, authority, transaction: { body, signatures: [] } }));
    const inspected = await workshop.run("tx inspect unsigned.json");
    const { id, bytes } = signTransaction(body, [key]);
    assert.deepEqual(decode("Transaction", bytes).body, inspected.body, `seed ${seed}`);
    assert.equal(id, inspected.id, `seed ${seed}`);
  }
});

test("a value may be written loosely, with its defaults left out", () => {
  const loose: Input.Action = { type: "retire", symbol: "C-BIOW", amount: 1_500_000n, dedication: { beneficiary: "A", country: "br" } };
  const dedication = { beneficiary: "A", identifier: null, purpose: "voluntary", country: "BR", period: null, note: null };
  assert.deepEqual(canonical("Action", loose), { ...loose, amount: "1.500000", certificates: [], dedication });
  assert.equal(canonical("Grams", 1_500n), "1.500");
  for (const time of [new Date("2026-03-02"), "2026-03-02", "2026-03-01T21:00-03:00", "2026-03-02t00:00:00.0004z"]) {
    assert.equal(canonical("Timestamp", time), "2026-03-02T00:00:00.000Z");
  }
});

test("shares, and the escrows of pools and loans, are written by name", () => {
  const name = hex.encode(encode("Symbol", "P-BIOW"));
  const cases = [
    ["Asset", "shares:P-BIOW", `04${name}`],
    ["Holder", "pool:P-BIOW", `0406${name}`],
    ["Holder", "market:P-BIOW", `0407${name}`],
    ["Holder", "loan:1", "04080100000000000000"],
    ["Holder", "repayment:1", "04090100000000000000"],
  ] as const;
  for (const [type, text, bytes] of cases) assert.deepEqual([hex.encode(encode(type, text)), decode(type, bytes)], [bytes, text]);
  for (const text of ["shares:1", "shares:", "shares:p-biow", "certificate:P-BIOW", "pool:P-BIOW"]) assert.throws(() => encode("Asset", text), RangeError, text);
  for (const text of ["pool:1", "loan:P-BIOW", "shares:P-BIOW"]) assert.throws(() => encode("Holder", text), RangeError, text);
});

test("a value with no exact encoding is refused, with the way to it", () => {
  const deposit = { type: "deposit_usdc", account: key.address, amount: 1n, reference: "wire-1" };
  const cases: [object, RegExp][] = [
    [{ amount: 2 }, /^actions.0.amount: 2 is not a bigint or a decimal string/],
    [{ amount: "0.0000001" }, /more than 6 decimals/],
    [{ reference: undefined }, /^actions.0.reference: undefined is not/],
    [{ reference: " " }, /something in it/],
    [{ reference: "a\nb" }, /control characters/],
    [{ reference: "ã".repeat(65) }, /within 128 bytes/],
    [{ refrence: "wire-2" }, /"refrence" is not a field/],
    [{ type: "constructor" }, /not a kind of Action/],
  ];
  for (const [change, message] of cases) {
    assert.throws(() => signTransaction({ ...start, actions: [{ ...deposit, ...change } as Input.Action] }, [key]), { name: "RangeError", message });
  }
  for (const time of ["2026-02-30", "2026-03-02T08:10:00", "1969-12-31", "9999-06-01"]) assert.throws(() => encode("Timestamp", time), RangeError, time);
});

test("a whole number too large for a `number` is never rounded", () => {
  const bytes = "ff".repeat(8);
  assert.equal(decodeAs("u64", bytes), 2n ** 64n - 1n);
  assert.equal(hex.encode(encodeAs("u64", 2n ** 64n - 1n)), bytes);
});
