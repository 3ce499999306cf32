// What a user typed into a form, checked before anything is sent or signed.

import { encode } from "daucus-client";
import { MOST_UPLOAD_BYTES } from "../gateway/files";
import { decimalMark } from "../language/figures";
import { readAmount, type AmountFlaw } from "../language/typed-amount";
import { words } from "../language/words";
import { PlainError } from "./failure";

/** The ledger's bounds on texts, in bytes. */
export const REFERENCE_BYTES = 128;
const NAME_BYTES = 200;
export const NOTE_BYTES = 2048;

const t = words({
  required: ["Fill this in.", "Preencha este campo."],
  choose: ["Choose one.", "Escolha uma opção."],
  tooLong: ["That is too long.", "Está longo demais."],
  notAddress: ["That is not a Daucus address. Check it: it starts with dau1.", "Esse não é um endereço Daucus. Confira: ele começa com dau1."],
  notWhole: (most: number) => [`Enter a whole number from 1 to ${most}.`, `Digite um número inteiro de 1 a ${most}.`],
  noFile: ["Choose a file.", "Escolha um arquivo."],
  largeFile: ["The file is over 10 MB.", "O arquivo passa de 10 MB."],
});

const amountFlaws: Record<AmountFlaw, string> = words({
  unreadable: ["Enter a number, such as 2.5.", "Digite um número, como 2,5."],
  ambiguous: [
    "That could be read in two ways. Leave out the thousands separator, and use a point for decimals.",
    "Isso pode ser lido de duas formas. Não use separador de milhar, e use vírgula para os decimais.",
  ],
  too_precise: ["Use at most six decimals.", "Use no máximo seis casas decimais."],
  zero: ["Enter more than zero.", "Digite um valor maior que zero."],
  too_large: ["That is too large.", "Esse valor é grande demais."],
});

/** A form shows this beside the field that it names. */
export class FieldError extends PlainError {
  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

/** Each method gives a field's value, or throws a `FieldError`. */
export class Entries {
  readonly #data: FormData;

  constructor(form: HTMLFormElement) {
    this.#data = new FormData(form);
  }

  /** Just as it was typed. */
  verbatim(name: string): string {
    const value = this.#data.get(name);
    return typeof value === "string" ? value : "";
  }

  optional(name: string, mostBytes = NAME_BYTES): string | undefined {
    // A paste from a spreadsheet brings tabs, which the ledger refuses.
    const text = this.verbatim(name).replace(/\p{Cc}+/gu, " ").trim();
    if (new TextEncoder().encode(text).length > mostBytes) throw new FieldError(name, t.tooLong);
    return text || undefined;
  }

  text(name: string, mostBytes = NAME_BYTES): string {
    const text = this.optional(name, mostBytes);
    if (text === undefined) throw new FieldError(name, t.required);
    return text;
  }

  /** The value of a select, or of a group of radio buttons. */
  choice<T extends string>(name: string): T {
    if (!this.verbatim(name)) throw new FieldError(name, t.choose);
    return this.verbatim(name) as T;
  }

  /** In millionths. */
  amount(name: string): bigint {
    const amount = readAmount(this.verbatim(name), decimalMark());
    if (typeof amount === "string") throw new FieldError(name, amountFlaws[amount]);
    return amount;
  }

  /** In millionths of one percent, and perhaps zero. */
  percentage(name: string): bigint {
    return readAmount(this.verbatim(name), decimalMark()) === "zero" ? 0n : this.amount(name);
  }

  /** From 1 to `most`. */
  wholeNumber(name: string, most: number): number {
    const text = this.text(name);
    if (!/^[1-9]\d*$/.test(text) || Number(text) > most) throw new FieldError(name, t.notWhole(most));
    return Number(text);
  }

  optionalAddress(name: string): string | null {
    return this.optional(name) === undefined ? null : this.address(name);
  }

  address(name: string): string {
    const address = this.text(name).toLowerCase();
    try {
      encode("Address", address);
    } catch {
      throw new FieldError(name, t.notAddress);
    }
    return address;
  }

  optionalFile(name: string): File | undefined {
    const file = this.#data.get(name);
    if (!(file instanceof File) || file.name === "") return undefined;
    if (file.size > MOST_UPLOAD_BYTES) throw new FieldError(name, t.largeFile);
    return file;
  }

  file(name: string): File {
    const file = this.optionalFile(name);
    if (!file) throw new FieldError(name, t.noFile);
    return file;
  }
}
