import assert from "node:assert/strict";
import { createHash, hkdfSync } from "node:crypto";
import { test } from "node:test";
import { base32crockford } from "@scure/base";
import { secretOfKeyFile } from "../src/keys/key-file";
import { Locker } from "../src/keys/locker";
import { newRecoveryCode, secretOfCode } from "../src/keys/recovery-code";

const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

test("a recovery code gives the seed that it always gave", () => {
  const random = Buffer.from("000102030405060708090a0b0c0d0e0f", "hex");
  const code = base32crockford.encode(Buffer.concat([random, createHash("sha256").update(random).digest().subarray(0, 4)]));
  const seed = Buffer.from(hkdfSync("sha256", random, "", "daucus/recovery-code", 32)).toString("hex");
  assert.deepEqual(secretOfCode(code), { seed });
  assert.deepEqual(secretOfCode(` ${code.toLowerCase().replaceAll("0", "o ").replaceAll("1", "l-")}\n`), { seed });
});

test("every slip of one character in a recovery code is caught", () => {
  const code = newRecoveryCode();
  assert.match(code, /^\w{4}(-\w{4}){7}$/);
  const letters = code.replaceAll("-", "");
  for (const [place, right] of [...letters].entries()) {
    for (const wrong of ["", "U", ...ALPHABET.replace(right, "")]) {
      assert.throws(() => secretOfCode(letters.slice(0, place) + wrong + letters.slice(place + 1)), { flaw: "mistyped_code" });
    }
  }
});

test("a locker opens only with its own passkey's bytes", async () => {
  const secret = { seed: "ab".repeat(32), account: "dau1" };
  const lockerOf = (byte: number) => Locker.of(new Uint8Array(32).fill(byte));
  const [own, again, other] = await Promise.all([lockerOf(1), lockerOf(1), lockerOf(2)]);
  const sealed = await own.seal(secret);
  assert.deepEqual(await again.open(sealed), secret);
  assert.equal(own.id, Buffer.from(hkdfSync("sha256", Buffer.alloc(32, 1), "", "daucus/locker-id", 32)).toString("hex"));
  assert.notEqual(await own.seal(secret), sealed);
  await assert.rejects(other.open(sealed));
});

test("a file that holds no usable key says why", async () => {
  const flaws = {
    "not json": "not_a_key_file",
    null: "not_a_key_file",
    '{"format":1}': "no_secret_in_file",
    '{"format":1,"secret":{"type":"pkcs11"}}': "no_secret_in_file",
    '{"format":1,"secret":{"type":"plain","seed":"00"}}': "not_a_key_file",
    '{"format":1,"secret":{"type":"encrypted","argon2id":{"memory_kib":99999999,"passes":3}}}': "not_a_key_file",
  };
  for (const [text, flaw] of Object.entries(flaws)) await assert.rejects(secretOfKeyFile(text, "x"), { flaw }, text);
});
