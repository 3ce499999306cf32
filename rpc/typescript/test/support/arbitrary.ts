// Values of any type, made from a seed, in the form that a node writes.

import { bytesToHex } from "@noble/hashes/utils.js";
import { FORMS } from "../../src/codec/forms.js";
import { shapeIn, type Field, type Variant } from "../../src/codec/shape.js";
import { SHAPES } from "../../src/generated/shapes.js";

const LETTERS = [..."aZ9 \"\\<ã中😀"];

export class Arbitrary {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  #below(bound: number): number {
    this.#state = (Math.imul(this.#state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * bound);
  }

  #pick<T>(items: readonly T[]): T {
    return items[this.#below(items.length)]!;
  }

  #fields(fields: readonly Field[]): Record<string, unknown> {
    return Object.fromEntries(fields.map(([name, type]) => [name, this.value(type)]));
  }

  #tagged([, type, fields]: Variant): object {
    return { type, ...this.#fields(fields) };
  }

  /** One value of each variant of an enum with fields. */
  variants(type: string): object[] {
    const shape = shapeIn(SHAPES, type);
    return shape.kind === "tagged" ? shape.variants.map((variant) => this.#tagged(variant)) : [];
  }

  value(type: string): unknown {
    // Only some of these types' encodings are values.
    if (type === "Country") return this.#pick(["BR", "PT", "JP"]);
    if (type === "Symbol") return this.#pick(["USDC", "C-CARB.CH4"]);
    if (type === "EvidenceCid") return this.value("DocumentCid");
    if (type === "Timestamp") return new Date(this.#below(Date.UTC(9999, 0))).toISOString();
    if (type === "Amount") return FORMS.Amount!.show(this.#pick([0n, 1n, 2_500_000n, 2n ** 64n - 1n]));
    const plain = this.#plain(type);
    return FORMS[type]?.show(plain) ?? plain;
  }

  #plain(type: string): unknown {
    const shape = shapeIn(SHAPES, type);
    switch (shape.kind) {
      case "bool":
        return this.#below(2) === 1;
      case "uint":
        return this.#below(2 ** Math.min(53, 1 + this.#below(8 * shape.bytes)));
      case "bytes":
        return bytesToHex(Uint8Array.from({ length: shape.length ?? this.#below(9) }, () => this.#below(256)));
      case "text":
        return `x${Array.from({ length: this.#below(Math.min(shape.most / 4, 9)) }, () => this.#pick(LETTERS)).join("")}`;
      case "alias":
        return this.value(shape.of);
      case "option":
        return this.#below(3) === 0 ? null : this.value(shape.of);
      case "list":
        return Array.from({ length: this.#below(3) }, () => this.value(shape.of));
      case "struct":
        return this.#fields(shape.fields);
      case "word":
        return this.#pick(shape.variants)[1];
      case "tagged":
        return this.#tagged(this.#pick(shape.variants));
    }
  }
}
